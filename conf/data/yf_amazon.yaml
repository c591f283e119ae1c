# Six categories of yf_amazon (collected by Yongfeng Zhang), with stars as three classes.
defaults: [_corpus, _self_]

_target_: sentilab.datamodules.readers.Table
name: yf_amazon
language: zh
text_column: comment
label_column: rating
deduplicate: true
held_out_share: 0.025
labels: [negative, neutral, positive]
label_names: {"0": null, "1": negative, "2": negative, "3": neutral, "4": positive, "5": positive}
train:
  - {path: yf_amazon_subset/书籍.csv, domain: 书籍}
  - {path: yf_amazon_subset/平板.csv, domain: 平板}
  - {path: yf_amazon_subset/手机.csv, domain: 手机}
  - {path: yf_amazon_subset/洗发水.csv, domain: 洗发水}
  - {path: yf_amazon_subset/热水器.csv, domain: 热水器}
  - {path: yf_amazon_subset/计算机.csv, domain: 计算机}
downloads:
  upstream:
    folder: yf_amazon_subset
    url: https://raw.githubusercontent.com/wty-yy/Bert-Chinese-Text-Classifier-Tensorflow2/f9dc1fafee26b97b916824b9040017454e73ed76/validation
    checksums:
      书籍.csv: "47f96c5ad3763720e5c638638d042b92dece6c099d5973d183925144923b444e"
      平板.csv: "075137027f1453fececfffc6409be8ff5bff95e25531f381e9ad7a04b811fd3a"
      手机.csv: "85c4c12c5a5eea3629210f10bfbedc0c921cc135ad2095a4a157ad832c74eedf"
      洗发水.csv: "a876a28955fc12aa26c9dc55d7cf309f9b7fff634bcff1de2846f083a14aab7a"
      热水器.csv: "3751cb90d3dbde654c84f9c0232b2ccc07c8c61b17eb3cac3093805083b0aab2"
      计算机.csv: "8a3a32db6258f13eccc61702f04151d58c6369f084f72b11deffe1690f5abc9f"
