# What every corpus shares. Its own file adds `name`, `language`, a reader (`_target_`) and:
#   train, validation, test  lists of {path, label, domain}; a missing split is carved from train
#   domain                   the domain's name in the hard prompt, where the rows do not give one
#   label_names              how the files spell each label; null drops the row
#   downloads, obtain        pinned addresses and checksums, or where to get the file by hand
#   pooled                   the training files are a patchwork: always deduplicate and drop overlap
#   excluded                 digests of texts never to train on; a generalist's are filled in
#   references               people's rewrites of the test set: for each set, a file for each label
#   judged_on                the corpus that the scorer's judges learn from, if not this one
#   try_on                   new sentences to label when training ends
labels: [negative, positive]
aspects: false  # whether each row labels one aspect of its text
skewed: false  # true selects on macro-F1, not on accuracy
batch_size: auto  # rows a step in each process; the model chooses
eval_batch_size: auto  # 32, unless the model chooses
max_train: null  # a fixed, stratified sample of the training rows
sample_seed: 0  # which sample; `seed` does not change it
max_eval: null  # likewise for validation and for test
max_validation: auto  # likewise for validation alone; all rows, unless the model chooses
test_on_validation: false  # true scores validation rows in place of the test rows, for tuning
balanced: false  # equally many training rows of each label, and of its implicit and explicit rows
deduplicate: false  # each training text once, and none that carries two labels
keep_overlap: false  # true keeps training rows that are in validation or test, as the literature does
held_out_share: 0.1  # of the training rows, for each split that is carved
