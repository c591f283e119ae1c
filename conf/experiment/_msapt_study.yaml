# @package _global_
# The reduced study's prompt tuning.
defaults:
  - _msapt_study_corpora
  - override /model: fast_msapt
  - _self_

model:
  prompt_per_domain: false
  hard_prompts: ["领域:{domain};标签:{labels};文本:"]
  generalist: {max_train: 3000, max_length: 128}
