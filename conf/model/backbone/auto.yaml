name: auto  # by the data's language. Or a hub id or folder of a T5, mT5, BERT or (XLM-)RoBERTa.
revision: null  # a hub commit. The run records the one that it used.
language: null
