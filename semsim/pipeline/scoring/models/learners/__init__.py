"""Predictors that turn features into a score, with exact additive feature attributions."""
