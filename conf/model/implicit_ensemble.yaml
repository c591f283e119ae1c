# Our form of ImplicitPrompt: the upper half of a large model learns all the templates at once.
#   python train.py model=implicit_ensemble data=semeval_both
defaults: [implicit_prompt, _self_]

name: implicit_ensemble
ensemble: true
frozen_share: 0.5

auto:
  model.backbone: {en: roberta_large}
