# One process for each device of this machine.
defaults: [default, _self_]

devices: all  # every GPU; without any, two CPU processes
