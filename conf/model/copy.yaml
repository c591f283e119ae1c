# A baseline that changes nothing.
#   python train.py model=copy data=yelp_pool
defaults: [_rewriter, _self_]

_target_: sentilab.lightning_modules.copying.Copy
name: copy

auto:
  trainer.max_epochs: 0
