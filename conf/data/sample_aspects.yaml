# Model-written English sentences with labelled aspects: for trying things out, not for measuring.
defaults: [_corpus, _self_]

_target_: sentilab.datamodules.readers.BundledAspects
name: sample_aspects
language: en
domain: restaurant
aspects: true
held_out_share: 0.2
labels: [negative, neutral, positive]
train:
  - {path: aspects.xml}
try_on:
  - {text: We waited an hour for a superb risotto., aspect: risotto}
  - {text: The waiter never came back with our change., aspect: waiter}
  - {text: I ordered the soup at the counter., aspect: counter}
