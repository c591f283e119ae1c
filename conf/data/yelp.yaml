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
judged_on: yelp_pool
references:  # Li et al.'s, then three more by Luo et al. (2019)
  - - {path: yelp/reference.0, label: negative, paired: true}
    - {path: yelp/reference.1, label: positive, paired: true}
  - - {path: yelp/references/reference1.0, label: negative}
    - {path: yelp/references/reference1.1, label: positive}
  - - {path: yelp/references/reference2.0, label: negative, encoding: gbk}
    - {path: yelp/references/reference2.1, label: positive}
  - - {path: yelp/references/reference3.0, label: negative}
    - {path: yelp/references/reference3.1, label: positive}
downloads:
  li:
    folder: yelp
    url: https://raw.githubusercontent.com/lijuncen/Sentiment-and-Style-Transfer/14a48fa3f49a5d0020083830901037a4640deab4/data/yelp
    checksums:
      reference.0: "a0a162722a4dcbc2d38fd9770f37d39f383777e0c545a6df5cd7ac58247d7a77"
      reference.1: "5cc4011b1e7fdd72a3c56786a02ab2e50caf08ffd3bbd70bde854322e809f734"
      sentiment.dev.0: "085ac5d10594f7a433c00c13a8cb10940a43b4a0d777d2d99b265a639fdfcfec"
      sentiment.dev.1: "b9c49b3b9b761cdd3daa3ca554aaaf97d3f3a46b264894f483704a8d6c143f07"
      sentiment.test.0: "29f23d6fe163a85ffe0aad31d54435bb8a65c3837767bebcd718f2c47d201cc4"
      sentiment.test.1: "e42be2064b93be77b223e67d1ae3d297bbc6a38195017f3f195c1e3b58f72077"
      sentiment.train.0: "git-blob:e99b47df0b0ff84de07ea931769a2b5bb3325ac1"
      sentiment.train.1: "git-blob:3e8e85b9d6b0b50f26541674d280fbd7c88ee2f8"
  luo:
    folder: yelp/references
    url: https://raw.githubusercontent.com/luofuli/DualRL/f412d903de683cf00ca471a1e413f916911a811c/references/yelp
    checksums:
      reference1.0: "027eebd99881c962fcfc307cef700d7a4dad660bbbe56798b1b5b50848695318"
      reference1.1: "fcfddaca014fd1ca15f168519abca1ec8446ac32b09fb4e03c13cabecf9e7b5c"
      reference2.0: "cd7ea125ed01cb14215e4001351a6bc7435ea6ca49d2962d8fcced535ebee523"
      reference2.1: "eae00138a54354e190459ede15d327b7de469a5e98fb459eddda66c06fcf35f4"
      reference3.0: "48fcde5e4c31b0d5557ce23a916788f3ab63158c6dc2127d1699af69e1e882fb"
      reference3.1: "df2bd05e05e133b324b3cdff32a9af5d49130ec1a3177eaa05a2afa7fac57a62"
