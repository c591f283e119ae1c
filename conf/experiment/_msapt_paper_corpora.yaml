# @package _global_
# What all of the MSAPT paper's experiments share: six corpora, and three seeds. See docs/methods.md.
hydra:
  mode: MULTIRUN
  sweeper:
    params:
      data: online_shopping,taptap,waimai,nlpcc14,asap,chnsenticorp
      seed: 0,1,2
