# Full fine-tuning of T5, BERT or RoBERTa, with the MSAPT paper's settings.
#   python train.py model=finetune data=chnsenticorp model/backbone=bert_zh
# Where the data has aspects, it reads each text and its aspect as a pair.
defaults: [_classifier, _self_]

_target_: sentilab.lightning_modules.finetune.FineTuning
name: finetune
train_backbone: true
warmup: 0.1  # the share of the steps over which the rate rises
weight_decay: 0.01
generalist: {source: null}  # or a finished run, to start from its backbone

auto:
  model.backbone: {aspects: {zh: bert_zh, en: roberta_base}}
  model.lr: {t5: 1e-4, masked: 1e-5}
  trainer.max_epochs: {eprstmt: 8, default: 3}
  data.batch_size: {eprstmt: 16, default: 20}
