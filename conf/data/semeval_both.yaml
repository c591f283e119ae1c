# Both of SemEval-2014's domains, with the splits that each has alone.
defaults: [_semeval, _self_]

name: semeval_both
train:
  - {path: semeval2014/laptops/Laptops_Train_v2_Implicit_Labeled.xml, domain: laptop}
  - {path: semeval2014/restaurants/Restaurants_Train_v2_Implicit_Labeled.xml, domain: restaurant}
test:
  - {path: semeval2014/laptops/Laptops_Test_Gold_Implicit_Labeled.xml, domain: laptop}
  - {path: semeval2014/restaurants/Restaurants_Test_Gold_Implicit_Labeled.xml, domain: restaurant}
