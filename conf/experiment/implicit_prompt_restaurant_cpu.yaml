# @package _global_
#   python train.py experiment=implicit_prompt_restaurant_cpu
defaults:
  - override /model: implicit_prompt
  - override /model/backbone: roberta_base
  - override /data: semeval_restaurant
  - override /trainer: cpu

model:
  lr: 3e-5
  label_words:
    neutral: [okay, average, ordinary, normal, standard, usual, typical, neutral, available, included, there, used]
data: {batch_size: 32}
trainer: {max_epochs: 4}
