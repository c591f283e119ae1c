# The MSAPT paper's model: a Chinese T5 v1.1.
name: Langboat/mengzi-t5-base
revision: null
language: zh
