# @package _global_
#   python train.py experiment=retrieve_waimai_cpu
defaults:
  - override /model: retrieve
  - override /data: waimai
  - override /trainer: cpu
