# What every classifier shares.
defaults:
  - backbone: auto
  - _self_

max_length: 256  # tokens of text and hard prompt; only the text is cut
# By label, else by its polarity. Other labels stand for themselves.
label_words: {negative: auto, neutral: auto, positive: auto}
lr: auto  # of AdamW; it falls linearly to zero

# The values of `auto`: by the data's name, else `aspects` or `skewed` where that holds, else its
# language, else the backbone's family.
auto:
  callbacks.selection.metric: {skewed: val/macro_f1, default: val/accuracy}
  model.backbone: {sample_zh: bert_zh, zh: mengzi_t5, en: flan_t5_small}
  model.label_words.negative: {zh: 消极, default: negative}
  model.label_words.neutral: {zh: 适中, default: neutral}
  model.label_words.positive: {zh: 积极, default: positive}
