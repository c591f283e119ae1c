# @package _global_
# The same steps, without the discriminator's say.
#   python train.py experiment=smrfgan_constant_reward_yelp_cpu
defaults: [smrfgan_yelp_cpu, _self_]

model: {constant_reward: true}
