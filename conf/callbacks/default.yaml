selection:
  _target_: sentilab.callbacks.selection.KeepBest
  metric: val/accuracy
  mode: max
checkpoint:
  _target_: sentilab.callbacks.checkpoint.ResumeCheckpoint
  minutes: 5
