# @package _global_
# A short run, which shows that it learns.
#   python train.py experiment=smrfgan_amazon_cpu
defaults:
  - override /model: smrfgan
  - override /data: amazon_pool
  - override /trainer: cpu

model: {stages: {discriminator: {max_train: 12800}}}
data: {max_train: 64000}
trainer: {max_epochs: 2, limit_train_batches: 25}
