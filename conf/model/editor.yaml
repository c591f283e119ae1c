# Our own rewriter, and the one to use: it makes few edits, and says how sure it is of them.
# See docs/editor.md.
#   python train.py model=editor data=file data.path=reviews.csv
defaults: [_rewriter, {backbone: auto}, _self_]

_target_: sentilab.lightning_modules.editor.editor.Editor
name: editor

stages:
  fluency:
    model:
      _target_: sentilab.lightning_modules.editor.fluency.Fluency
      max_tokens: ${model.max_tokens}
      max_words: 8000
      embedding: 192
      width: 384
      dropout: 0.15
      lr: 8e-3
      warmup: 0.03
      weight_decay: 0.01
    max_train: 300000
    batch_size: 128
    max_epochs: 2
    min_steps: 400  # a small corpus gets more epochs, to reach so many
    validations: 8
    selection: val/loss

longest_edit: auto  # the most tokens that one edit removes or writes
table_size: 26000  # the commonest polar phrases, among which opposites are sought
min_opposition: 0.085  # the evidence that a phrase needs, to count as sentiment and not as a topic
max_phrases: 3000  # that the editor can write
min_confidence: 0.5  # from which a rewrite is called good

encoder_layers: auto  # the backbone's lowest so many are used
train_backbone: true
lr: auto  # the backbone's, of AdamW; it falls linearly to zero
head_lr: 1.5e-3
warmup: 0.04  # the share of the steps over which the rates rise
weight_decay: 0.01

auto:
  model.backbone: {zh: bert_zh, en: minilm}
  model.longest_edit: {zh: 4, default: 3}
  model.encoder_layers: {zh: 3, default: 6}
  model.lr: {zh: 1e-4, default: 2e-4}
  trainer.max_epochs: {yelp: 1, yelp_pool: 1, amazon: 1, amazon_pool: 1, default: 3}
  data.batch_size: 32
  data.max_validation: 1000
