# @package _global_
#   python train.py experiment=balance_ctat_yelp_cpu
defaults:
  - override /model: balance_ctat
  - override /data: yelp_pool
  - override /trainer: cpu

trainer: {max_epochs: 2, val_check_interval: 0.25}
