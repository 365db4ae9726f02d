"""A reader for each format of document.

A file's bytes or text go in, and its paragraphs come out as a person sees them. `markup.py` is the
shortest to read first. `reading.py`, in the folder above, chooses the reader.
"""
