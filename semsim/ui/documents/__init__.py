"""The Documents page: two versions of a document go in, and a redline comes out.

Read `page.py` first. `session.py` holds one visitor's documents and the work on them.
"""
