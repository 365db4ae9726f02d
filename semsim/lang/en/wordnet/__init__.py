"""WordNet 3.0: its senses, its hierarchy and the words that it ties together.

Words go in, and their senses, relatives and similarities come out. Read `database.py` first, since
the other files all build on it.
"""
