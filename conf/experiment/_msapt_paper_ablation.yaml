# @package _global_
# Three of the ablations add the films and restaurants of the mixed corpus. The paper does not say
# how many rows of them.
defaults: [_msapt_paper, _self_]

data: {max_train: auto, max_eval: auto}
model:
  auto:
    data.max_train: {douban: 40000, dianping: 40000, default: null}
    data.max_eval: {douban: 5000, dianping: 5000, default: null}
hydra:
  sweeper:
    params:
      data: online_shopping,taptap,waimai,nlpcc14,asap,chnsenticorp,douban,dianping
