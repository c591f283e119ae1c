# Li, Ning, Kang, Liang and Huo's SMRFGAN: sentiment memories, and then a GAN that is trained with
# Monte Carlo rollouts. The first three stages are in data_lstm.yaml. See docs/smrfgan.md.
#   python train.py model=smrfgan data=yelp_pool
defaults: [data_lstm, _self_]

_target_: sentilab.lightning_modules.smrfgan.adversarial.Adversarial
name: smrfgan

stages:
  generator:
    model:
      _target_: sentilab.lightning_modules.smrfgan.generator.Generator
      max_tokens: ${model.max_tokens}
      min_confidence: 0.8  # the sorter's in a transfer's target, for it to be real data. 0: all are
      lr: 1e-3
      warmup: 0.05
    max_train: 16000
    batch_size: 64
    max_epochs: 1
    min_steps: 200
    validations: 4
    selection: val/score
  discriminator:
    model:
      _target_: sentilab.lightning_modules.smrfgan.discriminator.Discriminator
      embedding: 128
      widths: [1, 2, 3, 4]
      filters: 100  # of each width
      dropout: 0.25
      lr: 1e-3
      weight_decay: 0.1
    max_train: 32000
    batch_size: 64
    max_epochs: 1
    min_steps: 200
    validations: 4
    selection: val/accuracy

# The adversarial stage, which is the run itself
rollouts: 16  # completions of each beginning of a sentence
constant_reward: false  # true is the control: it leaves imitation alone
imitation_weight: 1.0  # of the real transfers' cross-entropy, beside the policy gradient
lr: 3e-4

auto:
  trainer.max_epochs: 4  # rounds, each followed by a validation
  +trainer.limit_train_batches: 50  # steps in a round
