# @package _global_
# The reduced study's generalist, with no tuning.
#   python train.py experiment=fast_msapt_study_generalist_alone_cpu
defaults: [_msapt_study, _self_]

trainer: {max_epochs: 0}
