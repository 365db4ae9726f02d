"""Paragraphs from lines that may have been wrapped, as in plain text and PDF."""

from collections.abc import Iterator, Sequence

import numpy as np

from semsim.workflows.documents.document import MARKER, Paragraph

_WIDEST_WRAP, _NARROWEST_WRAP, _SHORT = 160, 50, 0.75


def paragraphs(lines: Sequence[str]) -> Iterator[Paragraph]:
    widths = [len(line.strip()) for line in lines if line.strip()]
    width = max(np.percentile(widths, 90), _NARROWEST_WRAP) if widths else 0
    gathered: list[str] = []
    for line in (" ".join(own.split()) for own in lines):
        if gathered and (not line or width > _WIDEST_WRAP or _is_over(gathered[-1], line, width)):
            yield Paragraph(" ".join(gathered))
            gathered = []
        gathered += [line] * bool(line)
    yield Paragraph(" ".join(gathered))


def _is_over(before: str, line: str, width: float) -> bool:
    is_short = len(before) + len(line.partition(" ")[0]) < _SHORT * width
    if MARKER.fullmatch(before):  # a number that hangs on a line of its own
        return False
    if MARKER.match(line):
        return is_short or line[0] == "•" or before.endswith((".", ":", ";", "; and", "; or"))
    return is_short and not (line[0].islower() or before.endswith(","))
