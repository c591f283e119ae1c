# Your own reviews: CSV, TSV, JSON Lines, xlsx, or a folder with a file of lines for each label.
#   python train.py model=fast_msapt data=file data.path=reviews.csv
defaults: [_corpus, _self_]

_target_: sentilab.datamodules.own.OwnFile
name: file
path: null
validation_path: null  # without one, a share of `path` is held out
test_path: null  # likewise
encoding: null  # default: recognised
sheet: null  # of a workbook. Default: the one that holds a table
text_column: auto  # by its usual names
label_column: auto
aspect_column: auto  # null ignores one
domain_column: auto  # likewise
label_names: {}  # renames or merges labels, as in {3: null, 4: positive}; null drops the rows
labels: auto
language: auto  # zh or en
domain: auto  # what the hard prompt calls the reviews of no domain
skewed: auto  # whether one label has twice the rows of another
held_out_share: auto  # 0.2 of a file of under 500 rows, else 0.1
