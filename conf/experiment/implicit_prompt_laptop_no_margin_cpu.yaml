# @package _global_
#   python train.py experiment=implicit_prompt_laptop_no_margin_cpu
defaults: [implicit_prompt_laptop_cpu, _self_]

model: {beta: 0.0}
