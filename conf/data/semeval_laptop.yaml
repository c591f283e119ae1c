# SemEval-2014's laptop reviews.
defaults: [_semeval, _self_]

name: semeval_laptop
train:
  - {path: semeval2014/laptops/Laptops_Train_v2_Implicit_Labeled.xml, domain: laptop}
test:
  - {path: semeval2014/laptops/Laptops_Test_Gold_Implicit_Labeled.xml, domain: laptop}
