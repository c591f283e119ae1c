# Hotel, laptop and book reviews, compiled by Tan Songbo.
# Over a quarter of its validation and test rows are in its training file too.
defaults: [_corpus, _self_]

_target_: sentilab.datamodules.readers.Table
name: chnsenticorp
language: zh
domain: 酒店,笔记本,书籍
text_column: text_a
label_column: label
label_names: {"0": negative, "1": positive}
train:
  - {path: ChnSentiCorp/train.tsv}
validation:
  - {path: ChnSentiCorp/dev.tsv}
test:
  - {path: ChnSentiCorp/test.tsv}
downloads:
  upstream:
    folder: ChnSentiCorp
    url: https://raw.githubusercontent.com/pengming617/bert_classification/c155e73ee9272aa61589116aebd762204c3e4c83/data
    checksums:
      train.tsv: "0b2653c23e5c79f539472e90cb10522f0ada4b80d3da95572d8b48fda47d5b33"
      dev.tsv: "d129e443eac08ce7643013dad496a8edf282be39cac1a4f2ad080818b296b331"
      test.tsv: "34f9d71eba6096cd8689e18913d28cf9a5f3c18a6c2804cd13304a321738c4bc"
