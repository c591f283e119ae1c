# @package _global_
# The generator before adversarial training.
#   python train.py experiment=smrfgan_pretrained_yelp_cpu
defaults: [smrfgan_yelp_cpu, _self_]

trainer: {max_epochs: 0}
