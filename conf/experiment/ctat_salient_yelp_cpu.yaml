# @package _global_
# Halfway from CTAT to Balance-CTAT: its edit, without its decoder.
#   python train.py experiment=ctat_salient_yelp_cpu
defaults: [ctat_yelp_cpu, _self_]

model: {edit: salient}
