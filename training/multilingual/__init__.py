"""Trains the multilingual sentence encoder, and the link network that works on its vectors.

Translated STS-B and MultiMWA's links go in, and files for semsim/data come out. Read `encoder.py`
first. The multilingual cross-encoder is trained in `training.reader`.
"""
