# @package _global_
#   python train.py experiment=editor_amazon_cpu
defaults:
  - override /model: editor
  - override /data: amazon_pool
  - override /trainer: cpu

model:
  stages: {fluency: {max_epochs: 1}}
trainer: {limit_train_batches: 2400}
