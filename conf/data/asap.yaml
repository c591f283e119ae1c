# ASAP (Bu et al. 2021): restaurant reviews, with stars as three classes.
defaults: [_corpus, _self_]

_target_: sentilab.datamodules.readers.Table
name: asap
language: zh
domain: 餐厅
text_column: auto  # `reviewbody` in the samples, and perhaps `review` in the full files
label_column: star
escaped_line_breaks: true
labels: [negative, neutral, positive]
label_names: {"0": null, "1": negative, "2": negative, "3": neutral, "4": positive, "5": positive}
train:
  - {path: asap/train.csv}
validation:
  - {path: asap/dev.csv}
test:
  - {path: asap/test.csv}
downloads:
  upstream:
    folder: asap
    url: https://raw.githubusercontent.com/Meituan-Dianping/asap/975122a60065240124df62cb4d5dbfd19ed9ef2c/data
    checksums:
      train_sample.csv: "02a59398e87e44e09c2c0405fda3b67eff7b175e452d01eee90e04b159267f71"
      dev_sample.csv: "8cc713d952e20831f7d5314c6b0a0d5f68d062b73f883be18735363822ed5360"
      test_sample.csv: "a07c009fcf0904d9d5e39189782ff826021865edef8c92b191c2e24bc34ce436"
      train.csv: "git-blob:8f0cc5500a37a0552e9fb45b1539d2fca7cd8752"
      dev.csv: "git-blob:0d2d15dd3452d109bcc526da22ec05bc46e4832f"
      test.csv: "git-blob:5c02ff90be63f5e8b09b0c9e492a4ea6b72d60c0"
