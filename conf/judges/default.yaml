# What scores rewrites, beside the n-gram models that are trained on the corpus. See docs/scoring.md.
transformer: auto  # a sentiment classifier's hub id or folder, or a backbone's to fine-tune
fine_tune_rows: auto  # how many of the corpus's rows tune it, once; 0 takes it as it is
language_model: auto  # a causal or a masked model's hub id or folder
fluency_margin: 1.0  # nats a token by which a fluent rewrite may exceed its source's loss
min_kept: auto  # the chrF under which no content counts as kept

auto:
  transformer:
    en: distilbert/distilbert-base-uncased-finetuned-sst-2-english
    zh: google-bert/bert-base-chinese
  fine_tune_rows: {en: 0, zh: 4000}
  min_kept: {en: 0.3, zh: 0.1}  # unrelated Chinese sentences share far less
  language_model: {en: distilbert/distilgpt2, zh: google-bert/bert-base-chinese}
