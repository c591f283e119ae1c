# @package _global_
# The soft prompt's length: the paper's tables 9 and 10.
#   python train.py experiment=msapt_paper_prompt_length
defaults: [_msapt_paper_ablation, _self_]

hydra:
  sweeper:
    params:
      model.prompt_length: 5,10,20,50
