# @package _global_
#   python train.py experiment=prompt_transfer_yelp_cpu
defaults:
  - override /model: prompt_transfer
  - override /data: yelp_pool
  - override /trainer: cpu
