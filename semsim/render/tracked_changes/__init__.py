"""The Word redline: the new version itself, with tracked changes written into it.

Both versions first become Word files. `opening.py` opens a DOCX, `building.py` makes one from
another format, and `reverting.py` makes the old one from a copy of the new. From there on there is
one way, and `comparison.py` is the file to read first. It pairs paragraphs and tables
(`pairing.py`), cuts paragraphs into tokens (`tokens.py`), merges those (`merging.py`) and writes
them back (`paragraphs.py`, `runs.py`, `tables.py`). `importing.py` brings over what was deleted.
Last, `checking.py` rejects every change, and reads the result.
"""

from semsim.render.tracked_changes.writing import WordRedline, word_file, word_redline

__all__ = ["WordRedline", "word_file", "word_redline"]
