# @package _global_
# The paper's prompt tuning. The other settings' defaults are the paper's already.
defaults: [_msapt_paper_corpora, _self_]

model:
  prompt_per_domain: false  # one for a corpus
  auto:
    model.generalist.source: {zh: paper_mix}  # only where it is auto: RIPT has no generalist
  generalist:
    max_train: 1740000
    balanced: false
    also_for: [online_shopping, taptap, waimai, nlpcc14, asap, chnsenticorp, eprstmt, douban, dianping]
