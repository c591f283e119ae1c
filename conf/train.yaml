# python train.py model=msapt data=chnsenticorp
defaults:
  - _launcher
  - _self_
  - model: msapt
  - data: sample
  - trainer: default
  - callbacks: default
  - logger: default
  - judges: default
  - experiment: null

seed: 0
run_dir: null  # default: a new folder under runs/. With -m, it holds a folder for each job
resume: null  # the folder of a run that stopped

hydra:
  sweep: {subdir: .}  # a job names its own folder, by its settings
