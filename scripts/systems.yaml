# Who made each published system, and the GitHub repository that released its outputs.
credits:
  B-GST: [Sudhakar et al. 2019, agaralabs/transformer-drg-style-transfer]
  BackTranslation: [Prabhumoye et al. 2018, luofuli/DualRL]
  BSRR: [Liu and Chen 2022, seq-to-mind/semi-style-transfer]
  ChatGPT-fewshot: [a third party's benchmark, FayeXXX/A-Benchmark-of-Text-Style-Transfer]
  ChatGPT-zeroshot: [a third party's benchmark, FayeXXX/A-Benchmark-of-Text-Style-Transfer]
  CrossAligned: [Shen et al. 2017, lijuncen/Sentiment-and-Style-Transfer]
  CTAT: [Wang et al. 2019, Nrgeup/controllable-text-attribute-transfer]
  CTAT-1: [Wang et al. 2019, Nrgeup/controllable-text-attribute-transfer]
  CTAT-2: [Wang et al. 2019, Nrgeup/controllable-text-attribute-transfer]
  DeepLatentSeq: [He et al. 2020, cindyxinyiwang/deep-latent-sequence-model]
  DeleteAndRetrieve: [Li et al. 2018, lijuncen/Sentiment-and-Style-Transfer]
  DeleteOnly: [Li et al. 2018, lijuncen/Sentiment-and-Style-Transfer]
  DualRL: [Luo et al. 2019, luofuli/DualRL]
  FGST-balanced: [Liu et al. 2020, dayihengliu/Fine-Grained-Style-Transfer]
  FGST-content: [Liu et al. 2020, dayihengliu/Fine-Grained-Style-Transfer]
  FGST-style: [Liu et al. 2020, dayihengliu/Fine-Grained-Style-Transfer]
  G-GST: [Sudhakar et al. 2019, agaralabs/transformer-drg-style-transfer]
  GPTJ-0shot: [Suzgun et al. 2022, suzgunmirac/prompt-and-rerank]
  GPTJ-4shot-first: [Suzgun et al. 2022, suzgunmirac/prompt-and-rerank]
  GTAE: [Shi et al. 2021, SenZHANG-GitHub/graph-text-style-transfer]
  Human: [Li et al. 2018, lijuncen/Sentiment-and-Style-Transfer]
  IMaT: [Jin et al. 2019, zhijing-jin/IMaT]
  LatentOps: [Liu et al. 2023, guangyliu/LatentOps]
  LEWIS: [Reid and Zhong 2021, machelreid/lewis]
  MultiDecoder: [Fu et al. 2018, lijuncen/Sentiment-and-Style-Transfer]
  NAST: [Huang et al. 2021, thu-coai/NAST]
  RACoLN: [Lee et al. 2021, MovingKyu/RACoLN]
  RetrieveOnly: [Li et al. 2018, lijuncen/Sentiment-and-Style-Transfer]
  RLPrompt: [Deng et al. 2022, mingkaid/rl-prompt]
  StyleEmbedding: [Fu et al. 2018, lijuncen/Sentiment-and-Style-Transfer]
  StyleTransformer-cond: [Dai et al. 2019, fastnlp/style-transformer]
  StyleTransformer-multi: [Dai et al. 2019, fastnlp/style-transformer]
  Template: [Li et al. 2018, lijuncen/Sentiment-and-Style-Transfer]
  TSST: [Xiao et al. 2021, xiaofei05/TSST]
  UnpairedRL: [Xu et al. 2018, luofuli/DualRL]
  UnsuperMT: [Zhang et al. 2018, luofuli/DualRL]

# Yelp outputs. A system's files, one after the other, answer the test set line by line.
downloads:
  BSRR:
    folder: system_outputs/BSRR
    url: https://raw.githubusercontent.com/seq-to-mind/semi-style-transfer/0e1a3246ea600292be69691662cde84e72b39ae7/model_output/Yelp
    checksums:
      all_generation_Yelp_30K_SOTA.txt: "25476da676982ab596dfe8b3acaa3a9993593595ec3632dd017b1b2420042ba6"
  DualRL:
    folder: system_outputs/DualRL
    url: https://raw.githubusercontent.com/luofuli/DualRL/f412d903de683cf00ca471a1e413f916911a811c/outputs/yelp/DualRL
    checksums:
      test.0.tsf: "c8938a1ebc60cafd9accb5d1656c7946d37b7abf16c32446abedbfa368da48e4"
      test.1.tsf: "71c9c30ba68dd724e3b12b345e3700056d7487b95020bd4fc8de5a086a434c07"
  LEWIS:
    folder: system_outputs/LEWIS
    url: https://raw.githubusercontent.com/machelreid/lewis/2e41d6d2087a1082ab3fcb18f84faa3198ec9711/model_outputs/yelp
    checksums:
      pos.out: "d2eebda684457a0ce5a52ea83f69fa0d8de2840b11d6b1cfa6e70f651bd14252"
      neg.out: "7f6b16a4da9b0733d911c64c8fc723cd026d936abfb0f5d2665e758f9650dd1a"
  RLPrompt:
    folder: system_outputs/RLPrompt
    url: https://raw.githubusercontent.com/mingkaid/rl-prompt/30528c21e5eb6cbeefa3036d7c7e4ae7e98e597e/examples/text-style-transfer/test_outputs
    checksums:
      yelp.outputs.0to1.raw: "fab58bfbf05bd5c36445b941068fabaf343fa6a63314b97633fd4ad2d5e30b2c"
      yelp.outputs.1to0.raw: "3b97f8502a9cd4b189e55a6da6e3dc2dc3b821de5c7c13a022e7ea8d5d5b94f9"
