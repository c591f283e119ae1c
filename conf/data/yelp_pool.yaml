# Yelp's validation and test sets, with training sentences pooled from the release of Shen et al.
# (2017). This is not the official training set.
defaults: [yelp, _self_]

name: yelp_pool
pooled: true
train:
  - {path: yelp_shen/sentiment.dev.0, label: negative}
  - {path: yelp_shen/sentiment.dev.1, label: positive}
  - {path: yelp_shen/sentiment.test.0, label: negative}
  - {path: yelp_shen/sentiment.test.1, label: positive}
  - {path: yelp_shen/sentiment.train4w.0, label: negative}
  - {path: yelp_shen/sentiment.train4w.1, label: positive}
downloads:
  shen:
    folder: yelp_shen
    url: https://raw.githubusercontent.com/shentianxiao/language-style-transfer/f078a9d342705ea62b04dd3ac5926d3467c2ac63/data/yelp
    checksums:
      sentiment.dev.0: "405ef6d4bfbc8bb92c3c55b496f315069cb5edb49ed34a07b1206341b83c344b"
      sentiment.dev.1: "3509f6573411bbda2d5c071ed72ad276c12356c15c06205b8fdf74b217970c61"
      sentiment.test.0: "b7466e8859e9948892a859af7938a82c801c99b69f884014082fd072a155bbf2"
      sentiment.test.1: "a66e0ec3f0e1230ad4d2c822750a381cf6d99a99fa9b5ae79546f21ff79ed5c3"
  train4w:
    folder: yelp_shen
    url: https://raw.githubusercontent.com/AkshayaRaju/text_style_transfer_via_feature_transforms/3211604cda1670507017d552bf17ebd6bf29e736/data/yelp
    checksums:
      sentiment.train4w.0: "fd4407af372a375553db25c2c82cb0268108d467403510849926d7792ff9cb55"
      sentiment.train4w.1: "c7a8f4d60556765d612ba90185fdc68aa0dc64e5516b0268949b528a7a9247f4"
