"""Work that a page keeps on the server: an analysis, or a set of alignments.

`database.py` opens its SQLite file, `store.py` names it, and `job.py` scores it in the background.
"""
