# Flan's instruction tuning included Yelp reviews.
name: google/flan-t5-small
revision: null
language: en
