"""Tells a CoNLL-U file from a table or a text, so that none is read line by line."""

import re
from pathlib import PurePath

from semsim.errors import InputError

_SUFFIXES = {".conllu", ".conllup", ".conll"}
_FIRST_WORD = re.compile(
    r"(?:#[^\r\n]*+[\r\n]|\s)*+"  # comments and blank lines
    r"(?:1|1-\d+|0\.1)(?:\t[^\t\r\n]*){5}\t(?:\d+|_)\t[^\t\r\n]*\t(?:_|[\d.]+:[^\t\r\n]+)\t"
)
"""The ten columns of a first word. ID, HEAD and DEPS have forms that no table has by chance."""
_FIRST_COMMENT = re.compile(r"\s*# (?:sent_id =|newdoc id =|global\.columns =)")


def is_conllu(name: str, start: str) -> bool:
    """Return whether a file with this name and this beginning holds CoNLL-U."""
    suffix = PurePath(name.lower().removesuffix(".gz").removesuffix(".bz2")).suffix
    if suffix in _SUFFIXES:
        return True
    return bool(_FIRST_WORD.match(start) or _FIRST_COMMENT.match(start))


def refuse_conllu(name: str, start: str) -> None:
    """Raise an error if the file holds CoNLL-U."""
    if is_conllu(name, start):
        raise InputError(
            f"{name} holds CoNLL-U, which semsim reads only to align words (`semsim align`). "
            'Here, give the sentences themselves, which are its "# text" lines.'
        )
