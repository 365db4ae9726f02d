"""Fits the classifier that tells a reply's claims from its framing, silences and refusals.

Model-labelled sentences go in, and one file of weights comes out. Read `train.py` first.
"""
