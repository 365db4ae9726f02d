"""A result as JSON in which offsets into its texts stand for their words, and back again.

A string becomes a list of pieces. A piece is the start and the end of a stretch of the texts, or
characters that are not from them, such as the "became" in “two” became “three”.
"""

import json
import re
from typing import Any

from semsim.workflows.batch.work import BatchItem, Profile, Scored

Piece = str | tuple[int, int]

_PIECES = "@"
_OWN_TERMS = {"kind", "kinds", "severity", "label", "looks_like", "negated", "traits"}
_OWN_TERMS |= {"language", "pos", "tags", "relations"}
"""The fields whose values come from fixed lists, and never from a text."""
_SENTENCES = {"text", "note"}
"""The fields in which semsim's own words stand around quotations."""
_QUOTATION_OR_WORD = re.compile(r"(“[^”]*”|\w+)")
_MARKS = "AB →"
"""They come before the texts, so that their offsets say nothing about a text."""
_BLANK = vars(Scored())


def to_json(result: Scored, item: BatchItem) -> bytes:
    """Return the result without any word of the item's texts."""
    texts = _texts_of(item)

    def stored(field: str, value: Any) -> Any:
        if field in _OWN_TERMS:
            return value
        if isinstance(value, str):
            split = _sentence_pieces if field in _SENTENCES else _pieces
            return {_PIECES: split(value, texts)}
        if isinstance(value, Profile):
            value = vars(value)
        if isinstance(value, dict):
            return {name: stored(name, part) for name, part in value.items()}
        if isinstance(value, list | tuple):
            return [stored(field, part) for part in value]
        return value

    filled = {name: value for name, value in vars(result).items() if value != _BLANK[name]}
    return json.dumps(stored("", filled), separators=(",", ":")).encode()


def from_json(content: bytes, item: BatchItem) -> Scored:
    """Return the result, with its words taken from the item's texts again."""
    texts = _texts_of(item)

    def restored(stored: dict[str, Any]) -> Any:
        if _PIECES not in stored:
            return stored
        pieces = stored[_PIECES]
        return "".join(
            [piece if isinstance(piece, str) else texts[piece[0] : piece[1]] for piece in pieces]
        )

    fields = json.loads(content, object_hook=restored)
    profile = fields.pop("profile", None)
    return Scored(**fields, profile=Profile(**profile) if profile else None)


def _texts_of(item: BatchItem) -> str:
    """Return all that a result may quote, as typed and then in lower case, as lemmas are."""
    texts = [*item.references, item.b, item.question, item.fault]
    typed = "\n".join(text if isinstance(text, str) else " ".join(text) for text in texts)
    return f"{_MARKS}{typed}\n{typed.lower()}"


def _sentence_pieces(sentence: str, texts: str) -> list[Piece]:
    """Return offsets for each quotation, and for each other word that the texts have too."""
    pieces: list[Piece] = []
    for part in filter(None, _QUOTATION_OR_WORD.split(sentence)):
        if part.startswith("“") or part in texts or part.lower() in texts:
            pieces += _pieces(part, texts)
        else:
            pieces.append(part)
    return pieces


def _pieces(string: str, texts: str) -> list[Piece]:
    """Return the longest stretches of the texts that spell the string.

    A lemma that is not in them, such as "go" for "went", takes several stretches. Only a character
    that is nowhere in the texts stays as it is.
    """
    pieces: list[Piece] = []
    while string:
        start, length = texts.find(string), len(string)
        if start < 0:
            start, length = _longest_beginning(string, texts)
        if length:
            pieces.append((start, start + length))
            string = string[length:]
        else:
            pieces.append(string[0])
            string = string[1:]
    return pieces


def _longest_beginning(string: str, texts: str) -> tuple[int, int]:
    """Return the place and the length of the string's longest beginning that the texts have."""
    start = length = 0
    while length < len(string) and (place := texts.find(string[: length + 1], start)) >= 0:
        start, length = place, length + 1
    return start, length
