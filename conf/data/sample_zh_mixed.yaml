# Model-written Chinese reviews in three other domains, for the sample's generalist.
defaults: [_corpus, _self_]

_target_: sentilab.datamodules.readers.Bundled
name: sample_zh_mixed
language: zh
labels: [negative, neutral, positive]
text_column: text
label_column: label
domain_column: domain
train:
  - {path: zh_mixed.tsv}
