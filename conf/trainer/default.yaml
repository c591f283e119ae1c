# A GPU if there is one. Add any other argument of Lightning's Trainer as +trainer.NAME=VALUE.
accelerator: auto
devices: 1
precision: auto  # bf16-mixed where the hardware has it, else 32-true. Testing always uses 32-true.
max_epochs: auto  # the model chooses; 0 tests the model that training would start from
val_check_interval: 1.0  # a share of an epoch
accumulate_grad_batches: 1
gradient_clip_val: 1.0
num_sanity_val_steps: 0
log_every_n_steps: 10
enable_progress_bar: true
