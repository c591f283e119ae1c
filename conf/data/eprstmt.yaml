# EPRSTMT from FewCLUE (Xu et al. 2021): few-shot e-commerce reviews.
defaults: [_corpus, _self_]

_target_: sentilab.datamodules.readers.Table
name: eprstmt
language: zh
domain: 电商
fold: 0  # 0 to 4 have 32 training and 32 validation rows; few_all has 160 of each
text_column: sentence
label_column: label
label_names: {Negative: negative, Positive: positive}
train:
  - {path: "eprstmt/train_${...fold}.json"}
validation:
  - {path: "eprstmt/dev_${...fold}.json"}
test:
  - {path: eprstmt/test_public.json}
downloads:
  upstream:
    folder: eprstmt
    url: https://raw.githubusercontent.com/CLUEbenchmark/FewCLUE/62a02c6f31cf32814cfe522f78ef088228840f8d/datasets/eprstmt
    checksums:
      dev_0.json: "e489c661ffb2d5d48448ad54b5098ad91639b6f2d3df320bfe2c4789202db8ab"
      dev_1.json: "43c73a93b7101ac0c20631d2b8280db796759dbf37fa53455d3ea51d93001489"
      dev_2.json: "fabbdbcb104afcc6f535d717eeddc0311b012210f83c540c8fb0ba40b0926de8"
      dev_3.json: "03696dfd6e040126898ebe03848a0e1806c8795d4b32d0793306891228f164d4"
      dev_4.json: "f04439985520e12da0e3ff329f1514f57e8528e9fba5f91478085934086b51bc"
      dev_few_all.json: "859eeb8b977a5e06c13b7c4016a74aae1dc8a5ff5a8fb502fba77e551087ed96"
      test_public.json: "ddea92e833023adeff35070bd56331878ae9fdc57fd99229c249c2aae06bbf41"
      train_0.json: "c5b94c978204b7355c17391c53435fa74c8e5985ab3f5a02c6b2074d0f37016c"
      train_1.json: "683e0b00b7f3b268e23592d252077d2dc9fa3ac50e67e8a9686c4338d7919f32"
      train_2.json: "18a4c059289c482e1c3ff71f83d93922faec9161d9f7aa927001eea17a089cc2"
      train_3.json: "91246804c60fa5fbb698ac7c2fe4b32b8bd74ea5ae3d52933c79d517da5b00d7"
      train_4.json: "0659beca71eed15312be450ca92df7985b338140692ce7068af65a66abe44460"
      train_few_all.json: "da6343ed63264304fdbf70ebc6f82d7ab43aa294daad047f450a88252a36de9d"
