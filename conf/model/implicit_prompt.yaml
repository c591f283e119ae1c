# ImplicitPrompt: a masked model, all of it tuned, puts the sentiment toward an aspect into words.
#   python train.py model=implicit_prompt data=semeval_laptop
defaults: [_classifier, _self_]

_target_: sentilab.lightning_modules.implicit_prompt.ImplicitPrompt
name: implicit_prompt
templates: auto  # candidates, each with {aspect} and one [MASK]
selection_rows: 200  # the validation rows that choose among them
ensemble: false  # true: train on all the templates, and average their answers
# Each of label_words is a list, one word, or `mpqa` for the lexicon's words of that polarity.
max_words: 1000  # of the lexicon's, for each label
top_words: 5  # how many of the predicted label's words a prediction names
alpha: auto  # the weight of the cross-entropy
beta: auto  # the weight of the margin loss; 0 leaves it out
margin_small: 1.0  # between neutral and either pole
margin_big: auto  # between negative and positive
margin_on: log_scores  # or probabilities, as the paper words it; margins of 1 or more are then alike
frozen_share: 0.0  # of the layers, from the bottom; any share freezes the embeddings too
train_backbone: true
warmup: 0.1  # the share of the steps over which the rate rises
weight_decay: 0.01
generalist: {source: null}  # or a finished run, to start from its backbone

auto:
  model.backbone: {zh: bert_zh, en: roberta_base}
  model.lr: 2e-5
  trainer.max_epochs: 4
  data.batch_size: 16
  model.alpha: {semeval_restaurant: 0.2, default: 1.0}
  model.beta: {semeval_restaurant: 1.0, default: 0.5}
  model.margin_big: {semeval_restaurant: 1.0, default: 2.0}
  model.templates:
    zh: ["{aspect}很[MASK]。", "我觉得{aspect}很[MASK]。", "{aspect}真[MASK]。"]
    default:
      - "The {aspect} is [MASK]."
      - "I felt the {aspect} was [MASK]."
      - "The {aspect} made me feel [MASK]."
      - "I [MASK] the {aspect}."
  model.label_words.negative:
    sample_aspects: [bad, terrible, awful, poor, disappointing, slow, cold, rude, dirty, expensive]
    zh: [差, 烂, 糟, 坏, 慢, 贵, 脏, 吵]
    default: mpqa
  model.label_words.neutral:
    sample_aspects: [okay, average, ordinary, normal, standard, usual, typical, available]
    zh: [平, 中, 凡, 常]
    default: mpqa
  model.label_words.positive:
    sample_aspects: [good, great, excellent, delicious, wonderful, friendly, perfect, fresh, lovely]
    zh: [好, 棒, 赞, 美, 佳, 香, 快, 值]
    default: mpqa
