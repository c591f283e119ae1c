# Balance-CTAT: CTAT with a one-step salient edit, and a progressive decoder.
#   python train.py model=balance_ctat data=yelp_pool
defaults: [ctat, _self_]

name: balance_ctat
edit: salient
progressive: true
decoder_heads: [1, 4]
