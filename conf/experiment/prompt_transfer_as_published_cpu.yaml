# @package _global_
# The paper's rules for masking and ranking, in place of ours.
#   python train.py experiment=prompt_transfer_as_published_cpu
defaults: [prompt_transfer_validation_cpu, _self_]

model: {masking: paper, delete_not: false, ranking: paper, guesses: 5, bland_words: [good, great]}
