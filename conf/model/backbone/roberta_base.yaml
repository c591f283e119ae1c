# RoBERTa-base.
name: FacebookAI/roberta-base
revision: null
language: en
