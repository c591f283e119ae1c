# @package _global_
#   python train.py -m experiment=fast_msapt_eprstmt32_cpu seed=0,1,2
defaults:
  - override /model: fast_msapt
  - override /model/backbone: bert_zh
  - override /data: eprstmt
  - override /trainer: cpu

model:
  generalist: {max_train: 15000, max_length: 128}
  lr: 1e-3  # 32 rows are soon overfitted at the usual rates
  deep_lr: 2e-3
trainer: {max_epochs: 5}
callbacks:
  selection: {metric: val/loss}  # on 32 rows, accuracy mostly ties
