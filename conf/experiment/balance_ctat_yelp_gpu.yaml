# @package _global_
# The paper's schedule and its plain autoencoder, on the official training set.
#   python train.py experiment=balance_ctat_yelp_gpu
defaults:
  - override /model: balance_ctat
  - override /data: yelp
  - override /trainer: gpu

model: {lr: 1e-3, dropout: 0.1, max_words: 10000, swapped_share: 0.0, retries: 0}
data: {batch_size: 128}
trainer: {max_epochs: 200}
