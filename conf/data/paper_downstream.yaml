# The six corpora that the MSAPT paper tests on, as one. No part's held-out texts are trained on.
defaults:
  - _corpus
  - online_shopping@parts.online_shopping
  - taptap@parts.taptap
  - waimai@parts.waimai
  - nlpcc14@parts.nlpcc14
  - asap@parts.asap
  - chnsenticorp@parts.chnsenticorp
  - _self_

_target_: sentilab.datamodules.mixture.Union
name: paper_downstream
language: zh
labels: [negative, neutral, positive]
