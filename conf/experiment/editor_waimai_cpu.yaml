# @package _global_
#   python train.py experiment=editor_waimai_cpu
defaults:
  - override /model: editor
  - override /data: waimai
  - override /trainer: cpu
