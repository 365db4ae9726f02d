"""Reads the amounts, dates and times of a text in any language.

A parsed text and its language's `Numerals` go in, and a list of `Quantity` comes out. Read
`reader.py` first. It moves a `Scanner` over the text and tries the rules of `dates.py`, `times.py`
and `amounts.py` at each place. Each rule either consumes the pieces that it has read, or returns
None and leaves the scanner where it was.
"""
