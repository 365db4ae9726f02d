"""Word links of many sentence pairs: read, written, and scored against people's.

1. `texts.py` reads the pairs, and `corpus.py` holds their words.
2. `link_files.py` reads a file's `Links`, once `checks.py` has found that they fit the words.
3. `aligning.py` makes semsim's own links, and tags the words on the way.
4. `scoring.py` scores one system, `comparing.py` tests two, and `breakdowns.py` finds where one
   goes wrong. No system waits for another.
5. `scoreboard.py` holds all systems, and `summary.py` puts it into words.
6. `store.py` saves all that for the page, with a person's corrections, of which `correcting.py`
   makes a gold standard and files.

Read `links.py` first, and then `scoring.py`.
"""
