# @package _global_
# The fine-tuned models of the MSAPT paper's tables 2 and 4.
#   python train.py experiment=finetune_paper_baselines
defaults:
  - _msapt_paper_corpora
  - override /model: finetune
  - _self_

hydra:
  sweeper:
    params:
      model/backbone: mengzi_t5,bert_zh,roberta_zh
