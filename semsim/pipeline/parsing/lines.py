"""Tells the line breaks that a writer typed from those at which a paragraph was only wrapped."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from semsim.pipeline.parsing.markers import MarkerFinder
from semsim.pipeline.parsing.punctuation import BULLETS, ENDS_A_THOUGHT

# These limits are chosen, not fitted. Widths are in characters.
_NARROWEST_WRAP = 50
_WIDEST_WRAP = 160
_SHORT = 0.75
"""A line is short if, even with the next word, it fills less than this share of the width."""

_ENDS_AN_ITEM = re.compile(r"; \w{1,5}$")
"""A semicolon and a conjunction, as before the last clause of a list."""


def paragraphs(lines: Sequence[str]) -> Iterator[str]:
    """Yield the paragraphs of plain text or of a PDF, each on one line."""
    lines = [" ".join(line.split()) for line in lines]
    starts = paragraph_starts(lines, MarkerFinder(lines))
    for start, end in pairwise([*starts, len(lines)]):
        yield " ".join(lines[start:end]).strip()


def paragraph_starts(lines: Sequence[str], markers: MarkerFinder) -> list[int]:
    """Return the numbers of the lines that start a paragraph. The lines must be stripped."""
    width = _width(lines)
    is_wrapped = any(
        line[:1].islower() and _is_full(before, line, width) and not ENDS_A_THOUGHT.search(before)
        for before, line in pairwise(lines)
    )
    starts = []
    before = ""
    for number, line in enumerate(lines):
        if line and (not before or _is_a_typed_break(before, line, width, is_wrapped, markers)):
            starts.append(number)
        before = line
    return starts


def _width(lines: Sequence[str]) -> int:
    """Return the width that the lines would be wrapped at. The longest tenth may overrun it."""
    widths = sorted(len(line) for line in lines if line)
    if not widths:
        return _NARROWEST_WRAP
    return max(widths[len(widths) * 9 // 10], _NARROWEST_WRAP)


def _is_full(before: str, line: str, width: int) -> bool:
    """Return whether a line may have ended for lack of room for the next line's first word."""
    first_word = line.partition(" ")[0]
    return width <= _WIDEST_WRAP and len(before) + len(first_word) >= _SHORT * width


def _is_a_typed_break(
    before: str, line: str, width: int, is_wrapped: bool, markers: MarkerFinder
) -> bool:
    is_short = not _is_full(before, line, width)
    ends_a_thought = bool(ENDS_A_THOUGHT.search(before))
    marker = line if markers.stands_alone(line) else markers.split(line)[0]
    if marker and marker in BULLETS:
        return True
    if markers.stands_alone(before) and not marker:  # a number that hangs above its text
        return False
    if marker:
        return is_short or ends_a_thought or bool(_ENDS_AN_ITEM.search(before))
    if line[0].islower() or before.endswith(","):
        return False
    # Where lines are wrapped in mid-sentence, a full line may also end a sentence by chance.
    return is_short or (ends_a_thought and not is_wrapped)
