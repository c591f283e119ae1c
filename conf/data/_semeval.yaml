# SemEval-2014 task 4 (Pontiki et al.), with Li et al.'s (2021) marks for implicit sentiment.
defaults: [_corpus, _self_]

_target_: sentilab.datamodules.readers.SemEval
language: en
aspects: true
labels: [negative, neutral, positive]
label_names: {conflict: null}
downloads:
  upstream:
    folder: semeval2014
    url: https://raw.githubusercontent.com/Tribleave/SCAPT-ABSA/6f7f89a131127f262a8d1fd2774e5a96b58e7193/data
    checksums:
      laptops/Laptops_Train_v2_Implicit_Labeled.xml: "6528e41b6e316c10b74951b912cd77a3d936f68cb5cd73a2a08a39792b481d60"
      laptops/Laptops_Test_Gold_Implicit_Labeled.xml: "999fe94542dc29185105282e1a086da8ae6a94074e88093b3fcc39242e2c8b4b"
      restaurants/Restaurants_Train_v2_Implicit_Labeled.xml: "030a451bd607b499cd665a9be8ca04ba0107ec88533fb69e26e6e80f03ac88ef"
      restaurants/Restaurants_Test_Gold_Implicit_Labeled.xml: "c24c5984d96b85d8979c02be7999eeefb988d63d2dd643e8a0e429e55320fdb6"
