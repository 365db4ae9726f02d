"""Trains the three cross-encoders, and calibrates the models that run them.

`preparation.py` turns data sets into labelled examples, `train.py` fits a network's adapters to
them, and `models.py` writes the models' files. Read `recipes.py` first, and then `example.py`.
"""
