"""Builds every file that ships in semsim/data. It is not part of the installed package.

Data sets go in, through `corpora`; networks, models and word data come out. Read `rebuild.py`
first, which lists the steps in their order.
"""
