# @package _global_
# The whole method on 200 validation sentences: what the ablations compare with.
#   python train.py experiment=prompt_transfer_validation_cpu
defaults: [prompt_transfer_yelp_cpu, _self_]

data: {test_on_validation: true, max_eval: 200, max_validation: 2}
