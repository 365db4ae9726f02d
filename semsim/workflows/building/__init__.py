"""Builds the papers' resources from a user's own corpus.

Text files or a MediaWiki dump go in. Word vectors (`vectors.py`) or a concept space (`concepts.py`)
come out, which a model can be trained with in place of the built-in ones. Read `corpus.py` first.
"""
