# @package _global_
# The papers' plain autoencoder. It has less to learn, and gets one epoch.
#   python train.py experiment=balance_ctat_no_noise_yelp_cpu
defaults: [balance_ctat_yelp_cpu, _self_]

model: {swapped_share: 0.0}
trainer: {max_epochs: 1}
