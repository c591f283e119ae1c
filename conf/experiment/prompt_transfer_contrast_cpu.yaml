# @package _global_
# Compares contrast words, each in the first prompt alone. The paper names two of its 18.
#   python train.py -m experiment=prompt_transfer_contrast_cpu
defaults: [prompt_transfer_validation_cpu, _self_]

model:
  templates: [source]
hydra:
  sweeper:
    params:
      model.contrast: but,yet,whereas,however,by contrast
