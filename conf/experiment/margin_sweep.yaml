# @package _global_
# ImplicitPrompt's two margins, for any corpus with aspects.
#   python train.py experiment=margin_sweep data=semeval_restaurant
defaults:
  - override /model: implicit_prompt
  - override /data: semeval_laptop

hydra:
  mode: MULTIRUN
  sweeper:
    params:
      model.margin_small: 0.25,0.5,1
      model.margin_big: 1,2,4
