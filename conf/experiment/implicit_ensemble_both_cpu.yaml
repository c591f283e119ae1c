# @package _global_
#   python train.py experiment=implicit_ensemble_both_cpu
defaults:
  - override /model: implicit_ensemble
  - override /model/backbone: roberta_large
  - override /data: semeval_both
  - override /trainer: cpu

model:
  lr: 3e-5
  label_words:
    neutral: [okay, average, ordinary, normal, standard, usual, typical, neutral, available, included, there, used]
data: {batch_size: 32}
trainer: {max_epochs: 3, val_check_interval: 0.5}
