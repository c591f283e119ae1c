# Product reviews from the NLPCC 2014 sentiment classification task.
defaults: [_corpus, _self_]

_target_: sentilab.datamodules.readers.Nlpcc
name: nlpcc14
language: zh
domain: 书籍,DVD,电子产品
label_names: {"0": negative, "1": positive}
train:
  - {path: NLPCC14-SC/sample.negative.txt, label: negative}
  - {path: NLPCC14-SC/sample.positive.txt, label: positive}
test:
  - {path: NLPCC14-SC/test.label.cn.txt}
downloads:
  upstream:
    folder: NLPCC14-SC
    url: https://raw.githubusercontent.com/qweraqq/NLPCC2014_sentiment/34065bb439077d1affe8ae8d6dca20af9081f7bd
    checksums:
      sample.negative.txt: "844a25226ff58236e29df38d4bb4db2d1b30d48f48ce647879e2a6d383e31c48"
      sample.positive.txt: "3313dfd6e6dd4c6bbfc628532396b6493b8e7afd7c2e5bd8682de889f196438f"
      test.label.cn.txt: "5f121a6fbc5f0d49296e40d3d18395f25639e730d2d58d54f63efc9b50c79cc1"
