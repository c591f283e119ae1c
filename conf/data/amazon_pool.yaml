# Amazon's validation and test sets, with training sentences pooled from third parties' extracts,
# two of them by Liu and Chen (2022) and for research use only. This is not the official training set.
defaults: [amazon, _self_]

name: amazon_pool
pooled: true
train:
  - {path: amazon_train_subsets/resplit/sentiment.dev.0, label: negative}
  - {path: amazon_train_subsets/resplit/sentiment.dev.1, label: positive}
  - {path: amazon_train_subsets/lexical_based/merged_0_A_0, label: negative}
  - {path: amazon_train_subsets/lexical_based/merged_0_B_1, label: positive}
  - {path: amazon_train_subsets/semantic_based/merged_0_A_0, label: negative}
  - {path: amazon_train_subsets/semantic_based/merged_0_B_1, label: positive}
downloads:
  resplit:
    folder: amazon_train_subsets/resplit
    url: https://raw.githubusercontent.com/AkshayaRaju/text_style_transfer_via_feature_transforms/c9e2715f2abcb544f26262cf386debc75b00ee37/DataSet/Amazon/Amazon_on_Sentiment
    checksums:
      sentiment.dev.0: "3a0dc207fb1d71d86c33091adbd36016a20515ac2ee10f37319813e0c49f34d8"
      sentiment.dev.1: "10425db0d05103db7546064eb195e1c3ebe1e1b3d9114b7222ee0217c56ff87f"
  lexical:
    folder: amazon_train_subsets/lexical_based
    url: https://raw.githubusercontent.com/seq-to-mind/semi-style-transfer/0e1a3246ea600292be69691662cde84e72b39ae7/pseudo_paired_data_Amazon/lexical_based
    checksums:
      merged_0_A_0: "515f3b3c716c155d77461905b69e2845f98ee0ff3ba09d096eb49c3249c15576"
      merged_0_B_1: "ed5f3d87492a0dbd3d4b10ae8aa07658afd8ac4eb1ac109cade8454583e21e55"
  semantic:
    folder: amazon_train_subsets/semantic_based
    url: https://raw.githubusercontent.com/seq-to-mind/semi-style-transfer/0e1a3246ea600292be69691662cde84e72b39ae7/pseudo_paired_data_Amazon/semantic_based
    checksums:
      merged_0_A_0: "cc415e86eeb725b967b21bc0147c9f9c4a86da8d37ebe8b25a377b6d2b3286c2"
      merged_0_B_1: "29d162b06b301478f806b4bf68387c93c323f6e734dfb975fb377320b22c84b1"
