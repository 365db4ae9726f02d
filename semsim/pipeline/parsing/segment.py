"""A block of a text before it is parsed."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from semsim.core.rewriting import Rewritten

Offsets = tuple[int, int]
"""The start and the end of a stretch of characters."""

UNMARKED_LEVEL = 7
"""The level of a line that only looks like a heading: below the six that HTML can mark."""


@dataclass(eq=False)
class Segment:
    """A heading, paragraph, list item, table cell, field, quotation, trace or piece of code."""

    kind: str
    text: Rewritten
    context: list["Segment"] = field(default_factory=list)
    """The segments that it is read under, such as its heading."""
    depth: int = 0
    """How many lists or JSON objects it is in."""
    marker: str = ""
    """Its number or bullet, which is not part of `text`."""
    label: str = ""
    """The number of the source's passage that it is in."""
    is_one_sentence: bool = False
    level: int = 0
    """The level of a heading, from 1 for the outermost."""


def excerpt(typed: str, spans: Iterable[Offsets]) -> Rewritten:
    """Return those stretches of the text, with a space between each two."""
    strings: list[str] = []
    origins: list[int] = []
    for start, end in spans:
        strings.append(typed[start:end])
        origins += range(start, end + 1)
    return Rewritten(typed, " ".join(strings), origins or [0])
