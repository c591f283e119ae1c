# @package _global_
# Eight times the epochs of balance_ctat_yelp_cpu.
#   python train.py experiment=balance_ctat_yelp_pool_gpu
defaults:
  - override /model: balance_ctat
  - override /data: yelp_pool
  - override /trainer: gpu

data: {batch_size: 512}
trainer: {max_epochs: 16, check_val_every_n_epoch: 4}
