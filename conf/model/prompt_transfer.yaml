# Cai and Li's prompt transfer: mask the style words, and let a masked language model fill them in
# beside a contrasting clause. English only. See docs/prompt-transfer.md.
#   python train.py model=prompt_transfer data=yelp_pool
defaults:
  - _rewriter
  - backbone: auto  # what fills the masks
  - _self_

_target_: sentilab.lightning_modules.prompt_transfer.PromptTransfer
name: prompt_transfer

# 1. Style words
tagger: en_core_web_sm  # a spaCy model's name or folder
masking: gradual  # or `paper`, or `unfiltered` for attention alone
delete_not: true  # false masks "not" like any other word, as the paper does

# 2. Prompts, which are tried in this order. `none` is the masked sentence alone.
templates: [source, phrase, phrase, continuation, continuation, continuation, continuation, both, both, both]
contrast: but
phrases:
  negative: [terrible experience!, it is awful.]
  positive: [wonderful experience!, it is excellent.]
continuation_tokens: 15

# 3. Candidates
ranking: likelihood  # or `paper`, which takes five guesses and prefers the last
guesses: 40  # for each mask
bland_words: []  # they get the lowest score of the others. The paper's are [good, great]

# 4. The check
precision: 0.98  # of the guide's verdicts on validation sentences, which sets its thresholds
polar_share: 0.12  # of the validation words, that a two-class guide calls negative, and positive
calibration_rows: 1000

pretrained:  # hub ids or folders
  continuer: {name: openai-community/gpt2, revision: null}
  guide: {name: null, revision: null}  # three classes, as cardiffnlp/twitter-xlm-roberta-base-sentiment

stages:
  classifier:  # its attention ranks the words, and it is the guide unless another is named above
    model:
      name: finetune
      _target_: sentilab.lightning_modules.attention_classifier.AttentionClassifier
      backbone: {name: google-bert/bert-base-uncased}
      lr: 1e-4
      frozen_layers: 0.5  # the share of its layers, from the bottom, that is not trained
      head_search_rows: 200
    max_train: 6400
    max_validation: 500
    balanced: true
    batch_size: 32
    max_epochs: 1
    min_steps: 60  # a small corpus gets more epochs, to reach so many

auto:
  model.backbone: roberta_large
  trainer.max_epochs: 0
  data.max_validation: 50  # nothing is selected on them
  data.eval_batch_size: 512  # so that the last rounds, which few sentences reach, are batched too
