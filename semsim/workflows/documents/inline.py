"""How a document's text notes what is more than letters: hidden words, pictures, ticks.

Each format's reader writes these notes into the text, so that the exact comparison of words sees
them too. No note has a space in it, so each is part of one word.
"""

import hashlib
import re
from typing import NamedTuple

HIDDEN = "hidden"
STRUCK = "struck"

PICTURE = "picture"
CHART = "chart"
DIAGRAM = "diagram"
EQUATION = "equation"
EMBEDDED_FILE = "embedded-file"
SCANNED_PAGE = "scanned-page"
UNKNOWN = "object"
OBJECT_KINDS = (PICTURE, CHART, DIAGRAM, EQUATION, EMBEDDED_FILE, SCANNED_PAGE, UNKNOWN)

TICKED = "☒"
UNTICKED = "☐"
PAGE_NUMBER = "⟦page⟧"
"""Stands for a page's number or the count of pages, which follow from the layout."""

_FINGERPRINT_DIGITS = 12
_OBJECT = re.compile(rf"⟦({'|'.join(OBJECT_KINDS)}):([0-9a-f]{{{_FINGERPRINT_DIGITS}}})⟧")
_VOIDED_WORD = re.compile(rf"⟦({HIDDEN}|{STRUCK}):(\S+?)⟧(?!⟧)")
_VOIDED_WORDS = re.compile(rf"⟦({HIDDEN}|{STRUCK}):\S+?⟧(?!⟧)(?: ?⟦\1:\S+?⟧(?!⟧))*")
VOIDING_LABELS = {HIDDEN: "hidden", STRUCK: "struck out"}
_FIGURES = "0123456789+-−=()"
_SUPERSCRIPTS = str.maketrans(_FIGURES, "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁼⁽⁾")
_SUBSCRIPTS = str.maketrans(_FIGURES, "₀₁₂₃₄₅₆₇₈₉₊₋₋₌₍₎")


class Unread(NamedTuple):
    """Something that a file shows and semsim cannot read."""

    kind: str
    fingerprint: str

    @property
    def noun(self) -> str:
        return self.kind.replace("-", " ")


def unread(kind: str, content: bytes) -> str:
    """Return the word that stands for an object. It differs whenever `content` does."""
    return f" ⟦{kind}:{hashlib.sha256(content).hexdigest()[:_FINGERPRINT_DIGITS]}⟧ "


def unread_in(text: str) -> list[Unread]:
    return [Unread(*found) for found in _OBJECT.findall(text)]


def without_unread(text: str) -> str:
    return " ".join(_OBJECT.sub(" ", text).split())


def voided(how: str, text: str) -> str:
    """Return a text with each word noted as `HIDDEN` or `STRUCK`."""
    return re.sub(r"\S+", lambda word: f"⟦{how}:{word[0]}⟧", text)


def voidings_in(text: str) -> set[str]:
    """Return which of `HIDDEN` and `STRUCK` occur in a text."""
    return {how for how, _ in _VOIDED_WORD.findall(text)}


def unvoided(text: str) -> str:
    """Return a text with its hidden and struck words as ordinary ones."""
    return _VOIDED_WORD.sub(r"\2", text)


def in_force(text: str) -> str:
    """Return a text without its hidden and struck words."""
    return " ".join(_VOIDED_WORD.sub("", text).split())


def raised(text: str) -> str:
    """Return a superscript's text. Only figures change, so a raised `st` in `1st` is no edit."""
    return text.translate(_SUPERSCRIPTS)


def lowered(text: str) -> str:
    """Return a subscript's text."""
    return text.translate(_SUBSCRIPTS)


def check_box(is_ticked: bool) -> str:
    return f" {TICKED if is_ticked else UNTICKED} "


def readable(text: str) -> str:
    """Return a text for people to read, as in `[struck out: at once]` and `[picture]`."""
    text = _OBJECT.sub(lambda found: f"[{Unread(*found.groups()).noun}]", text)
    text = _VOIDED_WORDS.sub(lambda run: f"[{VOIDING_LABELS[run[1]]}: {unvoided(run[0])}]", text)
    return text.replace(PAGE_NUMBER, "[page number]")
