"""Marks where sentences start by their punctuation, in any script."""

import re
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from spacy.tokens import Doc, Token

_SURE_STOPS = "!?。｡।॥۔؟։።፧།\u037e"
"""Marks that end a sentence, and never an abbreviation."""
_DOUBTFUL_STOPS = ".…;:"
_CLOSERS = "\"'”’»)]}」』》〉】"
_INITIALS = re.compile(r"\w\.?(\w\.?)?|.*\w\.\w\w?\.?")
"""Forms such as `J`, `ул` and `Ph.D`, after which a full stop is no sure end."""


def mark_sentences(doc: "Doc", has_parser: bool) -> None:
    """Set `is_sent_start`. With a parser, it is left to decide after a full stop or a colon."""
    stop: Token | None = None
    for token in doc:
        is_closing = not token.text.strip(_CLOSERS + _SURE_STOPS + _DOUBTFUL_STOPS)
        opens_quotation = token.i > 0 and doc[token.i - 1].whitespace_ and not token.whitespace_
        if token.i == 0:
            token.is_sent_start = True
        elif stop is None or (is_closing and not opens_quotation):
            token.is_sent_start = False
        else:
            token.is_sent_start = _starts_a_sentence(stop, token, has_parser)
            stop = None
        if token.text[-1] in _SURE_STOPS + _DOUBTFUL_STOPS:
            stop = token


def _starts_a_sentence(stop: "Token", token: "Token", has_parser: bool) -> bool | None:
    """Return whether the first word after a stop starts a sentence, or None if in doubt."""
    if token.text[0].islower() and not has_parser and stop.text[-1] in ".…!?":
        return False
    if stop.text[-1] in _SURE_STOPS:
        return not token.text[0].islower() and not _ends_a_quotation_within_a_sentence(token)
    if has_parser:
        return None
    if stop.text[-1] in ";:" or not token.doc[token.i - 1].whitespace_:
        return False
    if stop.text.strip(".…"):  # spaCy keeps the stop on the abbreviations that it knows
        return len(stop.text) > 5 and not _INITIALS.fullmatch(stop.text)
    before = stop.doc[max(stop.i - 1, 0)].text
    is_an_initial = len(before) == 1 and before.isalpha()
    is_before_a_number = token.text[0].isdigit() and bool(_INITIALS.fullmatch(before))
    return not (is_an_initial or is_before_a_number)


def _ends_a_quotation_within_a_sentence(token: "Token") -> bool:
    """Return whether the word carries on after a quoted sentence, as in 「行く。」と言った."""
    return token.text == "," or token.doc[token.i - 1].text in ("」", "』")
