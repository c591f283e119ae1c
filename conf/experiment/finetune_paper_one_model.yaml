# @package _global_
# One model for all six corpora, from T5 or from a generalist: the MSAPT paper's tables 5 and 6.
#   python train.py experiment=finetune_paper_one_model
#   python train.py experiment=finetune_paper_one_model model.generalist=MSAPT_RUN/generalist
defaults:
  - override /model: finetune
  - override /data: paper_downstream

hydra:
  mode: MULTIRUN
  sweeper:
    params:
      seed: 0,1,2
