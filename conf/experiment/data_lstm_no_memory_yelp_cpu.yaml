# @package _global_
# Data-LSTM without its memories, so that nothing tells it the target.
#   python train.py experiment=data_lstm_no_memory_yelp_cpu
defaults: [data_lstm_yelp_cpu, _self_]

model: {stages: {data_lstm: {model: {slots: 0}}}}
