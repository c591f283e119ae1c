# python evaluate.py run=DIR [data=OTHER]
defaults:
  - _self_
  - _launcher
  - data: same
  - trainer: default
  - logger: csv

run: null  # the folder of a finished run
run_dir: null  # where the results go. Default: a new folder under runs/
