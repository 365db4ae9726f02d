"""Predictors that turn features into a score, with exact additive feature attributions.

`fit` takes a matrix of features and the gold. `predict` then gives a score for each row, and
`explain` a baseline and one contribution for each feature. Read `linear.py` first: it is shortest.
"""
