# @package _global_
# The prompt models of the paper's tables 2 and 4.
#   python train.py experiment=msapt_paper_prompts
defaults: [_msapt_paper, _self_]

hydra:
  sweeper:
    params:
      model: msapt,ript,sa_spot
