# @package _global_
# With and without the hard prompt: the paper's tables 7 and 8.
#   python train.py experiment=msapt_paper_hard_prompt
defaults: [_msapt_paper_ablation, _self_]

hydra:
  sweeper:
    params:
      model.hard_prompts: auto,['']
