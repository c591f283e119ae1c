# @package _global_
# The reduced MSAPT study's fine-tuning.
#   python train.py experiment=finetune_study_cpu
defaults:
  - _msapt_study_corpora
  - override /model: finetune
  - _self_

model: {lr: 3e-5}  # the paper's 1e-5 is for thousands of steps
