# @package _global_
#   python train.py experiment=msapt_chnsenticorp_cpu
defaults:
  - override /model: msapt
  - override /model/backbone: bert_zh
  - override /data: chnsenticorp
  - override /trainer: cpu

model:
  generalist: {max_train: 3000, max_length: 128}
data: {deduplicate: true, batch_size: 16, max_train: 4800}
trainer: {max_epochs: 1}
