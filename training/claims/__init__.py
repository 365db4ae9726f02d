"""Makes the readers' training examples for `support` and `answer`.

Data sets and templates go in. Out come examples in which A is a source and B a claim that it may
back. Read `example.py` first; `training/reader/catalogue.py` names every source of examples.
"""
