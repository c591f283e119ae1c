# dmsc_v2: short film reviews from Douban.
# There is no pinned address for it: put the file at `path`, or give your own path.
defaults: [_corpus, _self_]

_target_: sentilab.datamodules.readers.Table
name: douban
language: zh
domain: 电影
path: dmsc_v2/ratings.csv
obtain: https://pan.baidu.com/s/1c0yn3TlkzHYTdEBz3T5arA
text_column: comment
label_column: rating
labels: [negative, neutral, positive]
label_names: {"0": null, "1": negative, "2": negative, "3": neutral, "4": positive, "5": positive}
deduplicate: true
held_out_share: 0.025
train:
  - {path: "${...path}"}
