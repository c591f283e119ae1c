# @package _global_
# A short run, which shows that it learns.
#   python train.py experiment=balance_ctat_amazon_cpu
defaults:
  - override /model: balance_ctat
  - override /data: amazon_pool
  - override /trainer: cpu

data: {max_train: 100000}
trainer: {max_epochs: 1, val_check_interval: 0.25}
