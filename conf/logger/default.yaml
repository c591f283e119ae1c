# CSV files, and a W&B run that stays on this machine until you sync it or set mode=online.
csv: true
wandb:
  mode: offline
  project: sentilab
  entity: null
  group: null  # default in a sweep: its folder's name
  name: null  # default: the run folder's name, or in a sweep the settings that vary
