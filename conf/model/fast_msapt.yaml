# Our form of MSAPT. The prompts attend only to themselves, in both stages, so their states are
# computed once a batch, and once in all when predicting.
#   python train.py model=fast_msapt data=chnsenticorp model/backbone=bert_zh
defaults: [msapt, _self_]

name: fast_msapt
shared_prefix: true
deep_length: 16
