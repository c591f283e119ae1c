# @package _global_
# What all of the reduced MSAPT study shares. See docs/results.md.
defaults:
  - override /model/backbone: bert_zh
  - override /trainer: cpu

data: {max_train: 500, max_validation: 100, max_eval: 610}  # EPRSTMT has 610 test rows
model:
  max_length: 128
  auto:
    trainer.max_epochs: {eprstmt: 8, default: 2}
    data.batch_size: {eprstmt: 8, default: 10}
callbacks:
  selection: {metric: val/loss}  # on so few rows, accuracy often ties
hydra:
  mode: MULTIRUN
  sweeper:
    params:
      data: waimai,eprstmt,nlpcc14,online_shopping
