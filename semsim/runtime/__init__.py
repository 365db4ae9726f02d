"""Utilities that know nothing of texts: safe files, caches, threads and the version.

Each file stands alone. `caching.py` and `files.py` are the ones that most of the package uses.
"""
