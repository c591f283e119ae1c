# @package _global_
#   python train.py experiment=prompt_transfer_amazon_cpu
defaults:
  - override /model: prompt_transfer
  - override /data: amazon_pool
  - override /trainer: cpu

model:
  templates: [source, phrase, continuation, both]  # few sentences pass the check early here
