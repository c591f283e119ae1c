# Model-written English reviews in three domains: for trying things out, not for measuring.
defaults: [_corpus, _self_]

_target_: sentilab.datamodules.readers.Bundled
name: sample
language: en
held_out_share: 0.2
labels: [negative, neutral, positive]
text_column: text
label_column: label
domain_column: domain
train:
  - {path: en.tsv}
try_on:
  - The soup was cold and nobody seemed to care.
  - What a lovely room, I slept like a baby.
  - The phone is okay, nothing special.
