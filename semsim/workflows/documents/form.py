"""The short list of edits that are only form. Whatever is not on it is at least wording.

1. The style of quotation marks, dashes and ellipses, and ligatures.
2. Spaces beside punctuation, and between a number and its unit.
3. The capital that opens a sentence, and the case of a heading or of a whole sentence.
4. The mark that closes a sentence or an item, unless it is a question mark.
5. Another bullet, or another number in a series.

A reference that follows its renumbered clause is form too. `references.py` sees to that.
"""

import re
from string import ascii_uppercase

from semsim.core.scripts import COMBINING
from semsim.workflows.documents.document import CELL_WALL, Document

MINUS = "−"
STOP = "."

_PLAIN_TYPE = str.maketrans(
    {
        **dict.fromkeys("“”„‟«»", '"'),
        **dict.fromkeys("‘’‚‛ʼ", "'"),
        **dict.fromkeys("‐‑‒–—―", "-"),
        "…": "...",
        "ﬀ": "ff",
        "ﬁ": "fi",
        "ﬂ": "fl",
        "ﬃ": "ffi",
        "ﬄ": "ffl",
    }
)
_LETTER = rf"(?:[^\W\d_]|[{COMBINING}])"
_TOKEN = re.compile(
    rf"(?P<minus>(?<![^\W_])-(?=[^\w\s(\"'-]?\d)|(?<=[A-Z])-(?![\w-]))"  # -$5 and BBB-
    r"|(?P<quote>\"|(?<!\w)'|(?<![\ws])'|(?<=[^\Ws])'(?!\w))"
    r"|(?P<stop>[.;!](?=[\"')\]]* ))"
    r"|(?P<dash>--+(?!\w)|(?<=\w)--+)"
    r"|(?:(?<!\w)\.)?\d+(?:[.,:/]\d+)*"  # a number, a date or a time
    rf"|{_LETTER}+(?:'{_LETTER}+)*(?:(?<=s)')?"  # a word with its apostrophes
    r"|\.+/|\S"
)
_ONE_SPELLING = {"minus": MINUS, "quote": '"', "stop": STOP, "dash": "-"}
_CLOSING_MARKS = frozenset(".;,:!")
_FEWEST_WORDS_IN_CAPITALS = 3
"""Fewer capitals may be units or abbreviations. Chosen, not fitted."""

_DOUBTFUL_MARKER = re.compile(r"\d+\.\d+|\d+|(?![IVX])[A-Z]\.")
_PLAIN_BULLETS = frozenset(["", *"•◦▪▫‣·∙*-–—➤➢►▸→◆❖o"])
_SHAPES = (frozenset("●○"), frozenset("■□"))
"""Bullets that are also typed as boxes to tick, so that it matters whether they are filled."""


def tokens(text: str) -> list[str]:
    """Return a text's words, numbers and signs in plain type, without the mark that closes it."""
    found = [
        _ONE_SPELLING.get(token.lastgroup or "", token[0])
        for token in _TOKEN.finditer(_with_primes(text.translate(_PLAIN_TYPE)))
    ]
    quotes = []
    while found and (found[-1] in _CLOSING_MARKS or found[-1] == '"'):
        if found.pop() == '"':
            quotes.append('"')
    found += quotes
    return [
        token.lower() if token.istitle() and _opens_a_sentence(found, place) else token
        for place, token in enumerate(found)
    ]


def _with_primes(text: str) -> str:
    """Return a text with the marks for feet and inches told from quotation marks."""
    for mark, prime in (("'", "′"), ('"', "″")):
        if not re.search(rf"(?<![\w'\"]){mark}\w", text):
            text = re.sub(rf"(?<=\d){mark}(?![^\W\d])", prime, text)
    return text


def _opens_a_sentence(found: list[str], place: int) -> bool:
    while place and found[place - 1] in '"(':
        place -= 1
    return place == 0 or found[place - 1] in (STOP, CELL_WALL, ":", "?")


def is_only_form(old: str, new: str, is_heading: bool = False) -> bool:
    """Return whether two texts differ only by the first four kinds of edit on the list."""
    if is_heading or _is_in_capitals(old) or _is_in_capitals(new):
        old, new = old.casefold(), new.casefold()
    return tokens(old) == tokens(new)


def _is_in_capitals(text: str) -> bool:
    return text.isupper() and len(text.split()) >= _FEWEST_WORDS_IN_CAPITALS


def is_another_bullet(old: str, new: str) -> bool:
    """Return whether two markers are bullets or numbers, and neither is a tick or a box."""
    if any({old, new} == shapes for shapes in _SHAPES):
        return False
    bullets = _PLAIN_BULLETS.union(*_SHAPES)
    return all(marker in bullets or any(map(str.isalnum, marker)) for marker in (old, new))


class Series:
    """Tells the numbers that count a document's paragraphs from amounts and initials."""

    def __init__(self, document: Document) -> None:
        self._steps = {_step(paragraph.marker.rstrip(".")) for paragraph in document.paragraphs}

    def counts(self, marker: str) -> bool:
        """Return False for such as `2.5` and `J.`, unless a series shows that they count."""
        if not _DOUBTFUL_MARKER.fullmatch(marker):
            return True
        series, count = _step(marker.rstrip("."))
        return count == 1 or not self._steps.isdisjoint({(series, count - 1), (series, count + 1)})


def _step(number: str) -> tuple[str, int]:
    """Return the series that a number would be in, and its place in that."""
    parents, _, last = number.rpartition(".")
    if last.isdecimal():
        return parents, int(last)
    if len(last) == 1:
        return ascii_uppercase, ascii_uppercase.find(last) + 1
    return number, 0
