"""All that is particular to one language, in a folder for each.

Raw texts go in, and parsed `Text` objects come out, with their negations and quantities. The
pipeline sees a language only as a `core.parts.Language`. Read `registry.py` first, which finds a
language by its code, and then `nl/__init__.py`, the shortest one. A language imports only from
`common/`. `detection.py` tells which language a raw text is in.
"""
