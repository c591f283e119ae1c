# simplifyweibo_4_moods: joy counts as positive; anger, disgust and low spirits as negative.
# There is no pinned address for it: put the file at `path`, or give your own path.
defaults: [_corpus, _self_]

_target_: sentilab.datamodules.readers.Table
name: weibo
language: zh
domain: 微博
path: simplifyweibo_4_moods/simplifyweibo_4_moods.csv
obtain: https://pan.baidu.com/s/16c93E5x373nsGozyWevITg
text_column: review
label_column: label
label_names: {"0": positive, "1": negative, "2": negative, "3": negative}
deduplicate: true
held_out_share: 0.025
train:
  - {path: "${...path}"}
