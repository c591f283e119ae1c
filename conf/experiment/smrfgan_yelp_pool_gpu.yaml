# @package _global_
# Four times the adversarial rounds of smrfgan_yelp_cpu.
#   python train.py experiment=smrfgan_yelp_pool_gpu
defaults:
  - override /model: smrfgan
  - override /data: yelp_pool
  - override /trainer: gpu

trainer: {max_epochs: 16}
