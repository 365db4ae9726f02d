"""A block before it is parsed."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from semsim.core.rewriting import Rewritten

Span = tuple[int, int]


@dataclass(eq=False)
class Segment:
    kind: str
    text: Rewritten
    context: list["Segment"] = field(default_factory=list)
    depth: int = 0
    marker: str = ""
    label: str = ""
    is_one_sentence: bool = False
    level: int = 0
    """Of a heading that was marked as one: 1 for the outermost."""


def excerpt(typed: str, spans: Iterable[Span]) -> Rewritten:
    """Those stretches of the text, with a space between each two."""
    strings: list[str] = []
    origins: list[int] = []
    for start, end in spans:
        strings.append(typed[start:end])
        origins += range(start, end + 1)
    return Rewritten(typed, " ".join(strings), origins or [0])
