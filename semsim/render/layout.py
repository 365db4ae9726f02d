"""Places a strip of words and its arcs so that nothing overlaps."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import scipy

from semsim.core.matching import ONE_TO_ONE, Link, mirror
from semsim.core.text import Dependency, Word
from semsim.render.typography import shorten, text_width

WORD_SIZE, ARC_LABEL_SIZE = 17, 12
_PADDING, _GAP, _SENTENCE_GAP, _PORT_SPACING = 6, 6, 18, 7


@dataclass
class Arc:
    dependency: Dependency
    level: int
    head_port: float = 0
    dependent_port: float = 0
    """Where each end meets its word, from the word's centre."""


@dataclass
class Strip:
    """The words of one text side by side, with their arcs."""

    words: Sequence[Word]
    widths: dict[int, float]
    arcs: list[Arc]
    centres: dict[int, float]

    @property
    def levels(self) -> int:
        return max((arc.level for arc in self.arcs), default=0)

    @property
    def left(self) -> float:
        first = self.words[0].position
        return self.centres[first] - self.widths[first] / 2

    @property
    def right(self) -> float:
        last = self.words[-1].position
        return self.centres[last] + self.widths[last] / 2

    def ends(self, arc: Arc) -> tuple[float, float]:
        head, dependent, _ = arc.dependency
        return self.centres[head] + arc.head_port, self.centres[dependent] + arc.dependent_port

    def shift(self, distance: float) -> None:
        self.centres = {position: x + distance for position, x in self.centres.items()}

    def spread_towards(self, targets: dict[int, float], left: float, right: float) -> None:
        """Move words as near to their targets as bounds and gaps allow; gaps only grow."""
        if not targets:
            self.shift((left + right - self.left - self.right) / 2)
            return
        positions = list(self.centres)
        wanted = sorted(targets)
        distances = [targets[position] - self.centres[position] for position in wanted]
        shifts = scipy.optimize.isotonic_regression(distances).x
        shifts = np.interp(positions, wanted, shifts).clip(left - self.left, right - self.right)
        for position, shift in zip(positions, shifts, strict=True):
            self.centres[position] += float(shift)


def lay_out(words: Sequence[Word], dependencies: Sequence[Dependency]) -> Strip:
    """The narrowest strip, starting at 0, in which every arc is as wide as its label."""
    shown = {word.position for word in words}
    arcs = _stack([d for d in dependencies if d.head in shown and d.dependent in shown])
    ports = _assign_ports(arcs)
    widths = {}
    for word in words:
        for_form = text_width(shorten(word.form), WORD_SIZE) + 2 * _PADDING
        for_arcs = ports[word.position] * _PORT_SPACING + 6
        widths[word.position] = max(for_form, for_arcs)
    ending_at = defaultdict(list)
    for arc in arcs:
        head, dependent, name = arc.dependency
        ends = [(head, arc.head_port), (dependent, arc.dependent_port)]
        (start, start_port), (end, end_port) = sorted(ends)
        room = text_width(shorten(name), ARC_LABEL_SIZE) + 10
        ending_at[end].append((start, room + start_port - end_port))

    centres: dict[int, float] = {}
    edge, sentence = 0.0, words[0].sentence
    for word in words:
        half = widths[word.position] / 2
        if word.sentence != sentence:
            edge += _SENTENCE_GAP
        needed = [centres[start] + room for start, room in ending_at[word.position]]
        centres[word.position] = max([edge + half, *needed])
        edge, sentence = centres[word.position] + half + _GAP, word.sentence
    return Strip(words, widths, arcs, centres)


def _stack(dependencies: Sequence[Dependency]) -> list[Arc]:
    """Each arc one level above the shorter arcs that it spans or crosses."""
    height: dict[int, int] = defaultdict(int)  # over the gap after each word
    arcs = []
    for dependency in sorted(dependencies, key=lambda d: abs(d.head - d.dependent)):
        gaps = range(*sorted(dependency[:2]))
        level = 1 + max(height[gap] for gap in gaps)
        height.update(dict.fromkeys(gaps, level))
        arcs.append(Arc(dependency, level))
    return arcs


def _assign_ports(arcs: Sequence[Arc]) -> dict[int, int]:
    """Order the ends at each word so that nested arcs do not cross, and count them."""
    ends = defaultdict(list)
    for arc in arcs:
        head, dependent, _ = arc.dependency
        both_ends = [(head, dependent, "head_port"), (dependent, head, "dependent_port")]
        for own, other, port in both_ends:
            ends[own].append(((other > own, -arc.level if other > own else arc.level), arc, port))
    for listed in ends.values():
        for rank, (_, arc, port) in enumerate(sorted(listed, key=lambda end: end[0])):
            setattr(arc, port, (rank - (len(listed) - 1) / 2) * _PORT_SPACING)
    return defaultdict(int, {position: len(listed) for position, listed in ends.items()})


def arrange(upper: Strip, lower: Strip, links: Sequence[Link], left: float, room: float) -> float:
    """Centre the longer strip in `room`, move the other's words to their links; return the end."""
    if upper.right < lower.right:
        return arrange(lower, upper, mirror(links), left, room)
    right = left + max(room, upper.right)
    upper.spread_towards({}, left, right)
    targets = {link.b: upper.centres[link.a] for link in links if link.kind == ONE_TO_ONE}
    lower.spread_towards(targets, upper.left, upper.right)
    return right
