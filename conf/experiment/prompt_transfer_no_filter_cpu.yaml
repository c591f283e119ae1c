# @package _global_
# Attention alone chooses the words to mask.
#   python train.py experiment=prompt_transfer_no_filter_cpu
defaults: [prompt_transfer_validation_cpu, _self_]

model: {masking: unfiltered}
