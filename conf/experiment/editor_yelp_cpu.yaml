# @package _global_
#   python train.py experiment=editor_yelp_cpu
defaults:
  - override /model: editor
  - override /data: yelp_pool
  - override /trainer: cpu
