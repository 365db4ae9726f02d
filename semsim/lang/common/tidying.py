"""Takes markup and the faults of encodings out of a text in any language. Offsets are kept."""

import re
import unicodedata
from functools import lru_cache

from semsim.core.rewriting import Rewritten
from semsim.lang.common.marks import CROSSES, TICKS

_ODD_RUN = re.compile(r"(?<!\S)\S*?(?:[^\x20-\x7e\s]|&#?\w+;)(?:\S|(?<=[ÂÃÅ])\xa0)*")
"""A run with an entity or a character beyond ASCII.

A no-break space does not end it where it may be the second half of a garbled letter.
"""
_AFTER_WORD_IN_CAPITALS = re.compile(r"(?<=[A-ZÇ]Ã)(?=[”’…»](?!\w)|—)|(?<=[A-ZÇ]{2}Ã)(?=\xa0)")
"""A run is split here, or ftfy would take the end of “IRMÃ” for a garbled Ô."""
_APOSTROPHE = re.compile(r"(?<=[^\W\d_])[´`ʼʹ′‛＇](?=[^\W\d_])")
EMPHASIS = re.compile(
    r"(?<![\w*`])(\*{1,3}|__(?!\w+__)|_|`)(?=[^\s*_`])([^*`\n]{1,300}?)(?<=\S)\1(?![\w*`])"
)
"""Markdown's emphasis or code. The second group is the text inside."""
_RANGE_DASH = re.compile(r"(?<=[\w%°.])[–‒](?=[\w$£€])|(?<=\d)(?:—|--| [–‒—] )(?=[$£€]?\d)")
"""The parser and the networks read 3-5 as a range, but 3–5 as one unknown word."""
_TICK_OR_CROSS = re.compile(rf"(?:(?P<tick>[{TICKS}])|[{CROSSES}])\ufe0f?")
_BOXED = re.compile(r"(\$?)\\boxed\{([^{}]{1,300})\}\1")
_AFTER_FIRST_LETTER = re.compile(r"(?<=\w)\w+|(?<=[^.!?] )\w+")
_JOINERS = "\u200c\u200d"
"""The zero-width non-joiner and joiner, which are invisible but part of some spellings."""


def plain(typed: str) -> Rewritten:
    """Return the text with plain characters and no inline markup, unless nothing is left."""
    text = Rewritten.of(typed)
    text = text.replace(_APOSTROPHE, lambda match: "'")
    text = text.replace(_ODD_RUN, lambda match: _repaired(match[0]))
    text = text.replace(_RANGE_DASH, lambda match: "-")
    text = text.replace(_TICK_OR_CROSS, lambda match: TICKS[0] if match["tick"] else CROSSES[0])
    for wrapping in (_BOXED, EMPHASIS):
        text = text.replace(wrapping, lambda match: match[2])
    return text if text.string.strip() else Rewritten.of(typed)


def tidy(typed: str) -> Rewritten:
    """Return the plain text, in sentence case if it was all in capitals."""
    text = plain(typed)
    if text.string.isupper():  # neither parser nor encoder has seen much in capitals
        return text.replace(_AFTER_FIRST_LETTER, lambda match: match[0].lower())
    return text


def plain_token(token: str) -> Rewritten:
    """Return one token with plain characters. It stays one word, and is never left empty."""
    return Rewritten.of(token).replace(_ODD_RUN, lambda match: _repaired(match[0]) or match[0])


@lru_cache(maxsize=10_000)
def _repaired(run: str) -> str:
    """Return the run without entities, ligatures, curly quotes, faulty accents or invisibles."""
    import ftfy

    pieces = _AFTER_WORD_IN_CAPITALS.split(run)
    run = "".join(ftfy.fix_text(piece, unescape_html=True) for piece in pieces)
    run = run.replace("\u2011", "-").replace("\u2010", "-")
    # Hebrew and what follows it in Unicode, such as Persian and emoji, may need the joiners.
    needs_joiners = any(
        character > "\u0590" and character not in _JOINERS and character.isprintable()
        for character in run
    )
    return "".join(
        character
        for character in run
        if unicodedata.category(character) != "Cf" or (needs_joiners and character in _JOINERS)
    )
