# SMRFGAN's first three stages, without its GAN. See docs/smrfgan.md.
#   python train.py model=data_lstm data=yelp_pool
defaults: [_rewriter, _self_]

_target_: sentilab.lightning_modules.smrfgan.data_lstm.DataLstmAlone
name: data_lstm

# Each is trained by AdamW, at a rate that falls linearly to zero. A small corpus gets more epochs,
# to reach `min_steps`. The best of the `validations` by `selection` is kept.
stages:
  sorter:
    model:
      _target_: sentilab.lightning_modules.smrfgan.sorter.Sorter
      buckets: 524288  # that the words, and their pairs and triples, are hashed into
      embedding: 8
      lr: 3e-2
    max_train: null
    batch_size: 256
    max_epochs: 1
    min_steps: 200
    validations: 4
    selection: val/accuracy
  detector:
    model:
      _target_: sentilab.lightning_modules.smrfgan.detector.Detector
      max_tokens: ${model.max_tokens}
      max_words: 3000  # the commonest, for all later stages too. Others, and numbers, are copied
      min_count: 2
      embedding: 64
      width: 64
      sparsity: 0.3  # the weight of the mean attention in the loss. More marks fewer words
      lr: 2e-2
    max_train: null
    batch_size: 256
    max_epochs: 1
    min_steps: 300
    validations: 4
    selection: val/accuracy
  data_lstm:
    model:
      _target_: sentilab.lightning_modules.smrfgan.data_lstm.DataLstm
      max_tokens: ${model.max_tokens}
      embedding: 128
      width: 256
      slots: 60  # of each memory. 0: no memories
      lr: 3e-3
      warmup: 0.02
    max_train: 80000  # with more, it learns to guess the sentiment from the context, and flips less
    batch_size: 64
    max_epochs: 1
    min_steps: 1000
    validations: 4
    selection: val/score

auto:
  trainer.max_epochs: 0
  data.max_validation: 1000
  data.eval_batch_size: 256
