# Yelp review sentences in the splits of Li, Jia, He and Liang (2018).
defaults: [_corpus, _self_]

_target_: sentilab.datamodules.readers.Lines
name: yelp
language: en
domain: restaurant
train:
  - {path: yelp/sentiment.train.0, label: negative}
  - {path: yelp/sentiment.train.1, label: positive}
validation:
  - {path: yelp/sentiment.dev.0, label: negative}
  - {path: yelp/sentiment.dev.1, label: positive}
test:
  - {path: yelp/sentiment.test.0, label: negative}
  - {path: yelp/sentiment.test.1, label: positive}
downloads:
  li:
    folder: yelp
    url: https://raw.githubusercontent.com/lijuncen/Sentiment-and-Style-Transfer/14a48fa3f49a5d0020083830901037a4640deab4/data/yelp
    checksums:
      sentiment.dev.0: "085ac5d10594f7a433c00c13a8cb10940a43b4a0d777d2d99b265a639fdfcfec"
      sentiment.dev.1: "b9c49b3b9b761cdd3daa3ca554aaaf97d3f3a46b264894f483704a8d6c143f07"
      sentiment.test.0: "29f23d6fe163a85ffe0aad31d54435bb8a65c3837767bebcd718f2c47d201cc4"
      sentiment.test.1: "e42be2064b93be77b223e67d1ae3d297bbc6a38195017f3f195c1e3b58f72077"
      sentiment.train.0: "git-blob:e99b47df0b0ff84de07ea931769a2b5bb3325ac1"
      sentiment.train.1: "git-blob:3e8e85b9d6b0b50f26541674d280fbd7c88ee2f8"
