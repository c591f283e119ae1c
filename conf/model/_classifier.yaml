# What every classifier shares.
defaults:
  - backbone: auto
  - _self_

max_length: 256  # tokens of text and hard prompt; only the text is cut
label_words: {negative: auto, neutral: auto, positive: auto}  # other labels stand for themselves
lr: auto  # of AdamW; it falls linearly to zero

# The values of `auto`: by the data's name, else `aspects` if it has them, else its language, else
# the backbone's family.
auto:
  model.backbone: {sample_zh: bert_zh, zh: mengzi_t5, en: flan_t5_small}
  model.label_words.negative: {zh: 消极, default: negative}
  model.label_words.neutral: {zh: 适中, default: neutral}
  model.label_words.positive: {zh: 积极, default: positive}
