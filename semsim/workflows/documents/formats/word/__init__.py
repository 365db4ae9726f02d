"""Reads a DOCX file as Word shows it with its tracked changes accepted.

What has words is read as words. Markup that is on a list of known layout is ignored. Everything
else becomes an object with a fingerprint, so an edit to it is seen though it cannot be read.

`reader.py` goes through the parts of a file, `story.py` through the paragraphs and tables of a
part, and `line.py` through the runs of a paragraph. The other files each know one kind of markup.
"""

from semsim.workflows.documents.formats.word.package import opened
from semsim.workflows.documents.formats.word.reader import read_word

__all__ = ["opened", "read_word"]
