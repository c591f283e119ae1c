# RoBERTa-wwm-ext, which has BERT's architecture.
name: hfl/chinese-roberta-wwm-ext
revision: null
language: zh
