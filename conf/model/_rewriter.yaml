# What every rewriter shares. It takes data with a negative and a positive label.
max_tokens: 64  # a longer sentence is rewritten in parts, split at its commas

auto:
  callbacks.selection.metric: val/score
  data.batch_size: 64
  data.eval_batch_size: 64
