"""The second step: which words, phrases and sentences of two texts answer to each other.

A parsed pair goes in, and links come out. Each level weighs every two candidates, and then takes a
maximum-weight matching. Read `linker.py` first, which does so for words, and then `matching.py`.
`passages.py` pairs up sentences, and `sources.py` finds a claim's evidence in a long source.
"""
