# RIPT: a random soft prompt, tuned on the backbone as it was published.
#   python train.py model=ript data=chnsenticorp
defaults: [msapt, _self_]

name: ript
generalist: {source: null}
