# For evaluate.py: the data that the run was trained with, with these settings changed if you wish.
name: same
max_eval: same
eval_batch_size: same
keep_overlap: same
test_on_validation: same
