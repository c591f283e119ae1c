# @package _global_
# SMRFGAN's third stage alone.
#   python train.py experiment=data_lstm_yelp_cpu
defaults:
  - override /model: data_lstm
  - override /data: yelp_pool
  - override /trainer: cpu
