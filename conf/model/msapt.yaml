# MSAPT: train a sentiment generalist once, then tune only a soft prompt for each domain.
#   python train.py model=msapt data=chnsenticorp
defaults: [_classifier, _self_]

_target_: sentilab.lightning_modules.prompt_tuning.PromptTuning
name: msapt
prompt_length: 50  # 0, with trainer.max_epochs=0, tests the hard prompt alone
hard_prompts: auto  # candidates, with {domain} and {labels}; [""] for no hard prompt
selection_rows: 100  # each domain's validation rows that choose among them
answer_cue: auto  # what a masked model reads between the text and its masks
prompt_per_domain: true
shared_prefix: false  # true: the prompts attend only to themselves
deep_length: 0  # prompt positions that, with the answer's, have an offset in every layer
deep_lr: auto
optimizer: adamw  # or soap, which gets more from each step
train_backbone: false
warmup: 0.0  # the share of the steps over which the rate rises
weight_decay: 0.01

generalist:
  source: auto  # a corpus, a finished run, or null to tune on the backbone as it is
  max_train: 18000  # its budget, in rows
  also_for: []  # more corpora whose validation and test texts it must not see
  balanced: true
  max_epochs: auto
  batch_size: 16
  seed: 0
  # The rest stand in for the model's own settings, and so keep them out of its cache key.
  lr: auto
  warmup: auto
  weight_decay: 0.01
  max_length: 256
  train_backbone: true
  prompt_per_domain: false
  selection_rows: 1
  deep_length: 0
  deep_lr: 1
  optimizer: adamw

# The paper's settings are those for T5. A masked model's embeddings are far smaller than T5's.
auto:
  model.lr: {t5: 5e-2, masked: 1e-2}
  model.deep_lr: {t5: 1.0, masked: 2e-2}
  trainer.max_epochs: {eprstmt: 100, sample: 4, sample_zh: 4, default: 10}
  data.batch_size: {eprstmt: 8, default: 20}
  model.generalist.lr: {t5: 1e-4, masked: 4e-5}
  model.generalist.warmup: {t5: 0.0, masked: 0.05}
  model.generalist.max_epochs: {sample: 3, sample_zh: 3, default: 1}
  model.generalist.source:
    sample: sample_mixed
    sample_zh: sample_zh_mixed
    amazon: yelp_pool
    amazon_pool: yelp_pool
    zh: yf_amazon
    en: amazon_pool
  model.answer_cue: {zh: "情感:", default: " Sentiment:"}
  model.hard_prompts:
    zh:
      - "领域:{domain};标签:{labels};文本:"
      - "领域:{domain}评论;标签:{labels};文本:"
      - "判断这条{domain}评论的情感;标签:{labels};文本:"
    default:
      - "domain: {domain}; labels: {labels}; text:"
      - "domain: {domain} reviews; labels: {labels}; text:"
      - "What is the sentiment of this {domain} review? Options: {labels}. Review:"
