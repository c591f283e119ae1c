# Hydra writes nothing of its own, but for a sweep's multirun.yaml: the run folder has it all.
defaults:
  - _self_
  - override /hydra/job_logging: none

hydra:
  run: {dir: .}
  sweep:
    dir: runs/${now:%Y-%m-%d_%H%M%S}_sweep
    subdir: ${hydra.job.num}
  output_subdir: null
  job: {chdir: false}
  hydra_logging:
    handlers:
      console: {stream: "ext://sys.stderr"}
    root: {level: WARNING}
    loggers:
      hydra: {level: INFO}
      hydra_plugins: {level: INFO}
  help:
    template: |
      Choose from a group with GROUP=NAME, and change a setting with a.b=VALUE.
      Sweep with -m a.b=1,2. Go on with a run that stopped with resume=DIR.

      $APP_CONFIG_GROUPS
      == Settings ==

      $CONFIG
