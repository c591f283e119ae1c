# python train.py model=msapt data=chnsenticorp
defaults:
  - _self_
  - _launcher
  - model: msapt
  - data: sample
  - trainer: default
  - callbacks: default
  - logger: default
  - judges: default
  - experiment: null

seed: 0
run_dir: null  # default: a new folder under runs/. With -m, the jobs are in run_dir/0, run_dir/1, ...
resume: null  # the folder of a run that stopped
