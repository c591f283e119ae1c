# @package _global_
# The reduced study with a tenth of the mixed corpus.
#   python train.py experiment=fast_msapt_study_mix_size_cpu
defaults: [_msapt_study, _self_]

model:
  generalist: {max_train: 300}
