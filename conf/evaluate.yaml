# python evaluate.py run=DIR [data=OTHER]
# python evaluate.py data=yelp outputs=DIR [against=DIR]
defaults:
  - _self_
  - _launcher
  - data: same
  - trainer: default
  - logger: csv
  - judges: default

run: null  # the folder of a finished run
outputs: null  # or a folder with any system's rewrites of the test set, in 0.txt and 1.txt
against: null  # another such folder, or a rewriter's run, for a paired test
model: {strength: same, mu: same}  # what can be changed on a trained CTAT run, and swept with -m
run_dir: null  # where the results go. Default: a new folder under runs/
