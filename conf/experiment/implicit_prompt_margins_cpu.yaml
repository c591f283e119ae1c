# @package _global_
# A small margin sweep.
#   python train.py experiment=implicit_prompt_margins_cpu
defaults: [implicit_prompt_laptop_cpu, _self_]

model: {templates: ["The {aspect} is [MASK]."]}
data: {max_train: 600, batch_size: 16}
trainer: {max_epochs: 2}
hydra:
  mode: MULTIRUN
  sweeper:
    params:
      model.margin_small: 0.25,1
      model.margin_big: 1,4
