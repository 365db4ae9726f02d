"""English, the one language with cue words, a dictionary and word frequencies.

Read `language.py` first, which puts the other files together as `English`. A raw text passes
through `tidying.py`, `parser.py` and `collapse.py`, and comes out as a parsed `Text`. The other
files say what is known about its words, or edit them.
"""
