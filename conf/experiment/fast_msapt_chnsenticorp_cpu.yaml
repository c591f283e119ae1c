# @package _global_
#   python train.py experiment=fast_msapt_chnsenticorp_cpu
defaults:
  - override /model: fast_msapt
  - override /model/backbone: bert_zh
  - override /data: chnsenticorp
  - override /trainer: cpu

model:
  generalist: {max_train: 15000, max_length: 128}
data: {deduplicate: true, batch_size: 16}
trainer: {max_epochs: 3}
