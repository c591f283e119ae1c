# Flan's instruction tuning included Yelp reviews.
name: google/flan-t5-base
revision: null
language: en
