# @package _global_
# The reduced study's three prompt models.
#   python train.py experiment=fast_msapt_study_prompts_cpu
defaults: [_msapt_study, _self_]

hydra:
  sweeper:
    params:
      model: fast_msapt,ript,sa_spot
