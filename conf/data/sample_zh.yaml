# Model-written Chinese reviews in three domains: for trying things out, not for measuring.
defaults: [_corpus, _self_]

_target_: sentilab.datamodules.readers.Bundled
name: sample_zh
language: zh
held_out_share: 0.2
labels: [negative, neutral, positive]
text_column: text
label_column: label
domain_column: domain
train:
  - {path: zh.tsv}
try_on:
  - 汤是凉的，服务员也不理人，太差了。
  - 房间很漂亮，睡得特别香，非常满意。
  - 这手机一般般，没什么特别的。
