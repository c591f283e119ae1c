# @package _global_
#   python train.py experiment=fast_msapt_chnsenticorp_cpu
defaults:
  - override /model: fast_msapt
  - override /model/backbone: bert_zh
  - override /data: chnsenticorp
  - override /trainer: cpu

model:
  generalist: {max_train: 7500, max_length: 128}
  optimizer: soap
  lr: 1.5e-2
  deep_lr: 3e-2
  warmup: 0.01
data: {deduplicate: true, batch_size: 16}
trainer: {max_epochs: 4}
