# @package _global_
# MSAPT's prompt lengths, for any of the prompt models and any corpus.
#   python train.py experiment=prompt_length_sweep data=waimai model/backbone=bert_zh
hydra:
  mode: MULTIRUN
  sweeper:
    params:
      model.prompt_length: 5,10,20,50
      seed: 0,1,2
