# @package _global_
# The reduced study's prompt lengths. Each has a generalist of its own.
#   python train.py experiment=fast_msapt_study_prompt_length_cpu
defaults: [_msapt_study, _self_]

hydra:
  sweeper:
    params:
      model.prompt_length: 5,10,20,50
