# @package _global_
# The reduced study without a hard prompt, in either stage.
#   python train.py experiment=fast_msapt_study_hard_prompt_cpu
defaults: [_msapt_study, _self_]

model: {hard_prompts: [""]}
