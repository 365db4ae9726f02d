"""Reads a PDF, which says where each letter stands but not what belongs together.

`file.py` turns each page into lines of words, with the help of `text.py`, `graphics.py`,
`annotations.py` and `lines.py`. `layout.py` turns those lines into paragraphs, with the help of
`margins.py`, `footnotes.py`, `tables.py` and `prose.py`. Distances are in points, or in ems where
they are multiplied by a font's size. All limits in this package are chosen, not fitted.
"""
