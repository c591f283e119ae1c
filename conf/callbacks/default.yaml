selection:
  _target_: sentilab.callbacks.selection.KeepBest
  metric: auto  # val/accuracy, or val/macro_f1 for skewed data. The highest is best; of a loss, the lowest
checkpoint:
  _target_: sentilab.callbacks.checkpoint.ResumeCheckpoint
  minutes: 5
