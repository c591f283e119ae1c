# @package _global_
# A tenth, a half and all of the mixed corpus: the paper's tables 11 and 12.
#   python train.py experiment=msapt_paper_mix_size
defaults: [_msapt_paper_ablation, _self_]

hydra:
  sweeper:
    params:
      model.generalist.max_train: 174000,870000,1740000
