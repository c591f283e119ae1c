# The 100-row samples that ASAP's authors publish: too few to measure on.
defaults: [asap, _self_]

name: asap_sample
train:
  - {path: asap/train_sample.csv}
validation:
  - {path: asap/dev_sample.csv}
test:
  - {path: asap/test_sample.csv}
