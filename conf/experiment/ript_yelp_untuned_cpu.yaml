# @package _global_
# Flan-T5 as published, with the best hard prompt on validation data and no training at all.
#   python train.py experiment=ript_yelp_untuned_cpu
defaults:
  - override /model: ript
  - override /model/backbone: flan_t5_small
  - override /data: yelp_pool
  - override /trainer: cpu

model: {prompt_length: 0}
data: {max_eval: 1000}
trainer: {max_epochs: 0}
