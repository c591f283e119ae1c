# waimai_10k: food-delivery reviews, distributed by SophonPlus.
defaults: [_corpus, _self_]

_target_: sentilab.datamodules.readers.Table
name: waimai
language: zh
domain: 外卖
text_column: review
label_column: label
label_names: {"0": negative, "1": positive}
train:
  - {path: waimai_10k/waimai_10k.csv}
downloads:
  upstream:
    folder: waimai_10k
    url: https://raw.githubusercontent.com/SophonPlus/ChineseNlpCorpus/a0b781d72158bde242c0626c9e354d2b328865ff/datasets/waimai_10k
    checksums:
      waimai_10k.csv: "b8b5c11c00b51578d35937fca56e03a126b45381f1ea4b22893237cb377a26fe"
