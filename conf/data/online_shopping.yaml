# online_shopping_10_cats, merged by SophonPlus. Its ten categories are domains.
# It contains most of ChnSentiCorp.
defaults: [_corpus, _self_]

_target_: sentilab.datamodules.readers.Table
name: online_shopping
language: zh
text_column: review
label_column: label
domain_column: cat
label_names: {"0": negative, "1": positive}
train:
  - {path: online_shopping_10_cats/online_shopping_10_cats.zip}
downloads:
  upstream:
    folder: online_shopping_10_cats
    url: https://raw.githubusercontent.com/SophonPlus/ChineseNlpCorpus/a0b781d72158bde242c0626c9e354d2b328865ff/datasets/online_shopping_10_cats
    checksums:
      online_shopping_10_cats.zip: "6816ded66fde9d0927ecbd370b5e12d0174d1abac35192ec014ac2a0a8d25858"
