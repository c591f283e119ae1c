# A baseline that answers with the nearest training sentence of the target sentiment.
#   python train.py model=retrieve data=yelp_pool
defaults: [_rewriter, _self_]

_target_: sentilab.lightning_modules.retrieve.Retrieve
name: retrieve
salience: 3.0  # a word is polar, and ignored, if it is so many times commoner under one label

auto:
  trainer.max_epochs: 0
