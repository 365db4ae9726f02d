"""Compares two versions of a document.

Two files or texts go in, and a `Redline` comes out, which lists every edit with its class: meaning,
wording, form or moved. An exact comparison finds the edits, and the reader only sorts them.
Read `compare` in `redline.py` first. It calls the other files in their order.
"""
