# BERT-base, English.
name: google-bert/bert-base-uncased
revision: null
language: en
