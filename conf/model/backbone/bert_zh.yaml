# BERT-base, Chinese.
name: google-bert/bert-base-chinese
revision: null
language: zh
