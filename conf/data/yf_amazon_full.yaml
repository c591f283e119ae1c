# All of yf_amazon (collected by Yongfeng Zhang).
# There is no pinned address for it: put the file at `path`, or give your own path.
defaults: [_corpus, _self_]

_target_: sentilab.datamodules.readers.Table
name: yf_amazon_full
language: zh
domain: 电商
path: yf_amazon/ratings.csv
obtain: https://pan.baidu.com/s/1SbfpZb5cm-g2LmnYV_af8Q
text_column: comment
label_column: rating
labels: [negative, neutral, positive]
label_names: {"0": null, "1": negative, "2": negative, "3": neutral, "4": positive, "5": positive}
deduplicate: true
held_out_share: 0.025
train:
  - {path: "${...path}"}
