# Model-written English reviews in three other domains, for the sample's generalist.
defaults: [_corpus, _self_]

_target_: sentilab.datamodules.readers.Bundled
name: sample_mixed
language: en
labels: [negative, neutral, positive]
text_column: text
label_column: label
domain_column: domain
train:
  - {path: en_mixed.tsv}
