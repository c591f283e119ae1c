# RoBERTa-large.
name: FacebookAI/roberta-large
revision: null
language: en
