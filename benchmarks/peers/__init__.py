"""What a user would write without sentilab. Each imports only what its own users would.

A peer takes its settings from one of our runs. It is called with rows, and has a `training_rate`.
Both take `tuned`: whether to do better than the libraries' defaults. Weights change no timing, so
no peer is trained first.
"""
