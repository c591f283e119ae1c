# SA-SPoT: the soft prompt is first tuned on the mixed corpus. The backbone is never trained.
#   python train.py model=sa_spot data=chnsenticorp
defaults: [msapt, _self_]

name: sa_spot
generalist: {train_backbone: false, batch_size: 20, warmup: 0.0}

auto:
  model.generalist.lr: {t5: 5e-2, masked: 1e-2}
