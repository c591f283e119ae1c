# Wang, Hua and Wan's CTAT: an autoencoder whose latent is moved toward the target sentiment.
# See docs/ctat.md.
#   python train.py model=ctat data=yelp_pool
defaults: [_rewriter, _self_]

_target_: sentilab.lightning_modules.ctat.LatentRewriter
name: ctat

edit: fgim  # steps until the latent's classifier is sure; `salient` is one step
progressive: false  # true: the decoder's first layer reads the latent from before the edit
# These two can be changed on a trained run.
strength: auto  # the step's weight, or FGIM's largest. auto: the best on validation data
mu: 0.6  # the share of the gradient's entries that a salient step keeps

retries: 2  # of a sentence that comes back unchanged, each at twice the strength of the last
width: 256
feed_forward: 1024
encoder_heads: [4, 4]  # of each layer
decoder_heads: [4, 4]
dropout: 0.0
max_words: 3000  # the commonest of the training data. Others, and numbers, are copied
min_count: 2

lr: 2e-3  # of AdamW; it falls linearly to zero
warmup: 0.05  # the share of the steps over which the rate rises
label_smoothing: 0.1
swapped_share: 0.4  # of the sentences, whose polar words are swapped and restored through the edit
salience: 3.0  # a word is polar if it is so many times commoner under one label
training_strength: 6.0  # of that edit

auto:
  trainer.max_epochs: 4
  data.max_validation: 1000
  data.eval_batch_size: 256
