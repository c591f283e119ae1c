# The four corpora that the MSAPT paper mixes for its generalist. All are local files.
#   python train.py model=msapt data=chnsenticorp model.generalist=paper_mix model.generalist.max_train=1740000
defaults:
  - _corpus
  - weibo@parts.weibo
  - yf_amazon_full@parts.amazon
  - dianping@parts.dianping
  - douban@parts.douban
  - _self_

_target_: sentilab.datamodules.mixture.Mixture
name: paper_mix
language: zh
labels: [negative, neutral, positive]
deduplicate: true
held_out_share: 0.005
