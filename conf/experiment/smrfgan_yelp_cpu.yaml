# @package _global_
#   python train.py experiment=smrfgan_yelp_cpu
defaults:
  - override /model: smrfgan
  - override /data: yelp_pool
  - override /trainer: cpu
