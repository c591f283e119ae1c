# @package _global_
# The baseline, with implicit_prompt_laptop_cpu's schedule.
#   python train.py experiment=finetune_laptop_cpu
defaults:
  - override /model: finetune
  - override /model/backbone: roberta_base
  - override /data: semeval_laptop
  - override /trainer: cpu

model: {lr: 3e-5}
data: {batch_size: 32}
trainer: {max_epochs: 4}
