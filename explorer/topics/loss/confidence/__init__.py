"""The Confidence view: whether a model that is 90% sure is right 9 times in 10."""
