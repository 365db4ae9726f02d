"""Tells where a PDF's paragraphs start, and which of them are headings."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import pairwise

from semsim.pipeline.parsing.markers import MarkerFinder
from semsim.pipeline.parsing.punctuation import BULLETS, ENDS_A_THOUGHT
from semsim.workflows.documents.formats.pdf.evidence import Evidence
from semsim.workflows.documents.formats.pdf.page import Line
from semsim.workflows.documents.inline import TICKED, UNTICKED, unvoided

_WIDE_STEP = 1.18
"""A step of this many times the usual one from line to line starts a paragraph."""
_USUAL_STEP = 1.3
"""In ems, where no paragraph is wrapped."""
_SHORT = 0.88
"""A line is short if, even with the next word, it fills less than this share of its column."""
_LEAST_INDENT = 0.7
"""In ems. A gap as wide as this after a number is a tab."""
_OTHER_SIZE = 0.06
"""By what share two sizes of type must differ to be of two styles."""
_LONGEST_HEADING = 16
"""In words."""
_ENDS_AN_ITEM = re.compile(r"; \w{1,5}$")
"""A semicolon and a conjunction, as before the last clause of a list."""

Style = tuple[float, bool]
"""The size of a heading's type, and whether it is bold."""


class Prose:
    """The running text of one PDF."""

    def __init__(self, lines: Sequence[Line], body_size: float, evidence: Evidence) -> None:
        self._body_size = body_size
        self._evidence = evidence
        self._markers = MarkerFinder(unvoided(line.text) for line in lines)
        self._is_all_bold = sum(line.is_bold for line in lines) > len(lines) / 2
        self._pages = defaultdict(list)
        for line in lines:
            self._pages[line.page].append(line)
        steps = Counter(
            round(_step(before, line), 2)
            for before, line in pairwise(lines)
            if 0.9 < _step(before, line) < 3 and _is_in_mid_sentence(before, line)
        )
        self._is_wrapped = bool(steps)
        self.usual_step = max(steps, key=steps.__getitem__, default=_USUAL_STEP)
        """In ems, from line to line within a paragraph."""

    def marker(self, line: Line) -> str:
        """Return the number or bullet that a line opens with."""
        return self._markers.split(unvoided(line.text))[0]

    def starts_a_paragraph(self, before: Line, line: Line) -> bool:
        if abs(line.size - before.size) > _OTHER_SIZE * self._body_size:
            return not _is_in_mid_sentence(before, line)
        marker = self.marker(line)
        if line.words[0].text in (TICKED, UNTICKED) or (marker in BULLETS and marker != "-"):
            return True
        if marker and (_has_a_tab(line) or " " in line.words[0].text):
            return True
        if _is_in_mid_sentence(before, line) and not marker:
            return False
        if _step(before, line) > _WIDE_STEP * self.usual_step:
            return True
        if self._evidence.runs_on(before.text, line.text):
            return False
        if self._is_short(before, line) or (not self._is_wrapped and line.page != before.page):
            return not before.text.endswith(",") or bool(marker)
        has_ended = bool(ENDS_A_THOUGHT.search(before.text))
        if marker:
            return has_ended or bool(_ENDS_AN_ITEM.search(before.text))
        if before.is_bold != line.is_bold and (has_ended or self.marker(before)):
            return True
        is_indented = (
            _step(before, line) > 0 and line.left - before.left > _LEAST_INDENT * line.size
        )
        return has_ended and is_indented and not self.marker(before)

    def _is_short(self, before: Line, line: Line) -> bool:
        """Return whether a line ended although the next word had room in it."""
        column = [other for other in self._pages[before.page] if other.overlap(before) > 0]
        rights = sorted(other.right for other in [before, line, *column])
        right = rights[len(rights) * 4 // 5]  # a title may span several columns
        first = line.words[0]
        filled = before.right + first.right - first.left - before.left
        return filled < _SHORT * (right - before.left)

    def heading_style(self, lines: Sequence[Line]) -> Style | None:
        """Return the style of a paragraph that is set as a heading, or None for any other."""
        text = " ".join(line.text for line in lines)
        if len(text.split()) > _LONGEST_HEADING or not any(map(str.isalpha, text)):
            return None
        size = lines[0].size
        is_bold = all(line.is_bold for line in lines) and not self._is_all_bold
        is_large = size > (1 + 2 * _OTHER_SIZE) * self._body_size
        is_small = size < (1 - 2 * _OTHER_SIZE) * self._body_size
        if text[-1] not in ".,;" and (is_large or (is_bold and not is_small)):
            return size, is_bold
        return None


def heading_levels(styles: Iterable[Style]) -> dict[Style, int]:
    """Return the level of each style of heading. The document's title is no level of its own."""
    counts = Counter(styles)
    levels = {}
    level = 1
    for style in sorted(counts, reverse=True):
        levels[style] = level
        if counts[style] > 1 or level > 1:
            level = min(level + 1, 6)
    return levels


def _step(before: Line, line: Line) -> float:
    """Return how many ems a line stands below another, or 0 if it opens a page or a column."""
    if line.page != before.page:
        return 0
    return max(before.baseline - line.baseline, 0) / line.size


def _is_in_mid_sentence(before: Line, line: Line) -> bool:
    return line.words[0].text[0].islower() and not ENDS_A_THOUGHT.search(before.words[-1].text)


def _has_a_tab(line: Line) -> bool:
    gaps = [after.left - word.right for word, after in pairwise(line.words[:3])]
    return len(gaps) == 2 and gaps[0] > max(_LEAST_INDENT * line.size, 1.5 * gaps[1])
