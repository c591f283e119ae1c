# @package _global_
#   python train.py experiment=msapt_yelp_cpu
defaults:
  - override /model: msapt
  - override /model/backbone: flan_t5_small
  - override /data: yelp_pool
  - override /trainer: cpu

model:
  generalist: {max_train: 4000}
  optimizer: soap
  lr: 0.2
  warmup: 0.01
data: {max_train: 20000, max_eval: 1000}  # all of the test set, a quarter of validation
trainer: {max_epochs: 1, val_check_interval: 0.5}
