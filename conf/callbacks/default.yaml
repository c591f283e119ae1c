selection:
  _target_: sentilab.callbacks.selection.KeepBest
  metric: val/accuracy  # the highest is best; of a loss, the lowest
checkpoint:
  _target_: sentilab.callbacks.checkpoint.ResumeCheckpoint
  minutes: 5
