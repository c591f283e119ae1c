# @package _global_
# The generalist with and without prompt tuning: the paper's tables 3, 5 and 6.
#   python train.py experiment=msapt_paper_generalist_alone
defaults: [_msapt_paper, _self_]

hydra:
  sweeper:
    params:
      trainer.max_epochs: 0,10
