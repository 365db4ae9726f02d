"""The types that every other package speaks in. It knows no language and no network.

A language turns a string into a `Text` of `Word`s. Two of those make a `ParsedPair`, of which a
pipeline makes `Passage`s, an `Alignment` of `Link`s, and `Findings` with their `Change`s.

Read `text.py` first, and then `pipeline.py`, which holds the base classes of a pipeline's parts.
"""
