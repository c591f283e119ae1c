# SemEval-2014's restaurant reviews.
defaults: [_semeval, _self_]

name: semeval_restaurant
train:
  - {path: semeval2014/restaurants/Restaurants_Train_v2_Implicit_Labeled.xml, domain: restaurant}
test:
  - {path: semeval2014/restaurants/Restaurants_Test_Gold_Implicit_Labeled.xml, domain: restaurant}
