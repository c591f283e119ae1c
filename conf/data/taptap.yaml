# game-taptap: reviews of mobile games.
# There is no pinned address for it: put the file at `path`, or give your own path.
defaults: [_corpus, _self_]

_target_: sentilab.datamodules.readers.Table
name: taptap
language: zh
domain: 游戏
path: taptap/taptap_review_ready.csv
obtain: Baidu AI Studio (probably data set 109273)
text_column: review
label_column: sentiment
label_names: {"0": negative, "1": positive}
train:
  - {path: "${...path}"}
