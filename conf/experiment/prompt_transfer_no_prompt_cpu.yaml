# @package _global_
# The filler sees the masked sentence alone.
#   python train.py experiment=prompt_transfer_no_prompt_cpu
defaults: [prompt_transfer_validation_cpu, _self_]

model:
  templates: [none, none, none, none, none, none, none, none, none, none]
