# @package _global_
#   python train.py -m experiment=finetune_few_shot_cpu data.max_train=6,30,60 seed=0,1,2
defaults:
  - override /model: finetune
  - override /model/backbone: bert_en
  - override /data: semeval_laptop
  - override /trainer: cpu

model: {lr: 2e-5}
data: {balanced: true, max_train: 30, max_validation: 60, sample_seed: "${seed}", batch_size: 6}
trainer: {max_epochs: 8, check_val_every_n_epoch: 2}
callbacks: {checkpoint: null}  # a run takes about a minute
