# @package _global_
# The paper's 120 + 150 rounds at its rate, with all transfers as real data, on the official training
# set. It does not say what a round is: here, an epoch of pre-training and 50 adversarial steps.
#   python train.py experiment=smrfgan_yelp_gpu
defaults:
  - override /model: smrfgan
  - override /data: yelp
  - override /trainer: gpu

model:
  lr: 1e-3
  stages:
    detector: {model: {max_words: 10000}}
    data_lstm: {model: {lr: 1e-3}, max_train: null, max_epochs: 10, validations: 10}
    generator: {model: {min_confidence: 0.0}, max_train: null, max_epochs: 120, validations: 24}
    discriminator: {max_train: null}
trainer: {max_epochs: 150}
