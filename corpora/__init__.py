"""Reads the benchmark data and the text written for this project, for `training` and `benchmarks`.

Files of the data folder go in; pairs with their labels come out. Read `datasets.py` first.
"""
