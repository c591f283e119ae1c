# @package _global_
#   python train.py experiment=msapt_chnsenticorp_cpu
defaults:
  - override /model: msapt
  - override /model/backbone: bert_zh
  - override /data: chnsenticorp
  - override /trainer: cpu

model:
  generalist: {max_train: 3000, max_length: 128}
  optimizer: soap
  warmup: 0.01
data: {deduplicate: true, batch_size: 8}
trainer: {max_epochs: 1}
