# Amazon review sentences in the splits of Li, Jia, He and Liang (2018).
defaults: [_corpus, _self_]

_target_: sentilab.datamodules.readers.Lines
name: amazon
language: en
domain: product
train:
  - {path: amazon/sentiment.train.0, label: negative}
  - {path: amazon/sentiment.train.1, label: positive}
validation:
  - {path: amazon/sentiment.dev.0, label: negative}
  - {path: amazon/sentiment.dev.1, label: positive}
test:
  - {path: amazon/sentiment.test.0, label: negative}
  - {path: amazon/sentiment.test.1, label: positive}
judged_on: amazon_pool
references:
  - - {path: amazon/reference.0, label: negative, paired: true}
    - {path: amazon/reference.1, label: positive, paired: true}
downloads:
  li:
    folder: amazon
    url: https://raw.githubusercontent.com/lijuncen/Sentiment-and-Style-Transfer/14a48fa3f49a5d0020083830901037a4640deab4/data/amazon
    checksums:
      reference.0: "adff4326eebfcbebbb2076991f417214b57896011366c5d2132112a7b90035fc"
      reference.1: "07ce244c105853e871eecfb64b58470dd76af282599042a1d6e3ab537629412c"
      sentiment.dev.0: "e0c1a1e932b9b15dd0ea0359aa7ab5a030c3ec670c5655235bbb8332e9b28b70"
      sentiment.dev.1: "749cf819514cba63d5fedf1efc535a7c79d5292c0285803c7c2f323fe08cbc20"
      sentiment.test.0: "3158a8f7bd203b4afb734fe53f38240655fe0af1be4e737509a9c2255dd45989"
      sentiment.test.1: "16939420fd312b8b0d9ba818a0fadbeb6d37b9b620fe80806020ac48ec817466"
      sentiment.train.0: "git-blob:fb85465678d4d1a9c02ec2107813c77bf290ffc9"
      sentiment.train.1: "git-blob:716a1737620c68250f19c31ae80195561c55a24f"
