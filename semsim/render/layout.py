"""Places a strip of nodes and its arcs so that nothing overlaps."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import scipy

from semsim.core.link import ONE_TO_ONE, Link, mirror
from semsim.core.text import Dependency
from semsim.render.drawing import SMALL_SIZE
from semsim.render.typography import shorten, text_width

_GAP, _PORT_SPACING = 6, 7


class Slot(NamedTuple):
    """The room that a node needs along its strip."""

    position: int
    length: float
    gap_before: float


@dataclass
class Arc:
    dependency: Dependency
    level: int
    head_port: float = 0
    dependent_port: float = 0
    """Where each end meets its node, from the node's centre."""


@dataclass
class Strip:
    """The nodes of one text after each other, with their arcs."""

    lengths: dict[int, float]
    arcs: list[Arc]
    centres: dict[int, float]

    @property
    def levels(self) -> int:
        return max((arc.level for arc in self.arcs), default=0)

    @property
    def start(self) -> float:
        first = min(self.centres)
        return self.centres[first] - self.lengths[first] / 2

    @property
    def end(self) -> float:
        last = max(self.centres)
        return self.centres[last] + self.lengths[last] / 2

    def ends(self, arc: Arc) -> tuple[float, float]:
        head, dependent, _ = arc.dependency
        return self.centres[head] + arc.head_port, self.centres[dependent] + arc.dependent_port

    def shift(self, distance: float) -> None:
        self.centres = {position: x + distance for position, x in self.centres.items()}

    def spread_towards(self, targets: dict[int, float], start: float, end: float) -> None:
        """Move nodes as near to their targets as bounds and gaps allow; gaps only grow."""
        if not targets:
            self.shift((start + end - self.start - self.end) / 2)
            return
        positions = list(self.centres)
        wanted = sorted(targets)
        distances = [targets[position] - self.centres[position] for position in wanted]
        shifts = scipy.optimize.isotonic_regression(distances).x
        shifts = np.interp(positions, wanted, shifts).clip(start - self.start, end - self.end)
        for position, shift in zip(positions, shifts, strict=True):
            self.centres[position] += float(shift)


def lay_out(slots: Sequence[Slot], dependencies: Sequence[Dependency], labelled: bool) -> Strip:
    """The shortest strip, starting at 0, in which every arc is as long as its label."""
    arcs = _stack(dependencies)
    ports = _assign_ports(arcs)
    lengths = {s.position: max(s.length, ports[s.position] * _PORT_SPACING + 6) for s in slots}
    ending_at = defaultdict(list)
    for arc in arcs if labelled else ():
        head, dependent, name = arc.dependency
        ends = [(head, arc.head_port), (dependent, arc.dependent_port)]
        (start, start_port), (end, end_port) = sorted(ends)
        room = text_width(shorten(name), SMALL_SIZE) + 10
        ending_at[end].append((start, room + start_port - end_port))

    centres: dict[int, float] = {}
    edge = 0.0
    for position, _, gap in slots:
        half = lengths[position] / 2
        needed = [centres[start] + room for start, room in ending_at[position]]
        centres[position] = max([edge + gap + half, *needed])
        edge = centres[position] + half + _GAP
    return Strip(lengths, arcs, centres)


def levels(dependencies: Sequence[Dependency]) -> int:
    return max((arc.level for arc in _stack(dependencies)), default=0)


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


def arrange(strips: Sequence[Strip], links: Sequence[Link], start: float, room: float) -> float:
    """Centre the longer strip in `room`, move the other's nodes to their links; return the end."""
    longer, *others = strips
    if others and longer.end < others[0].end:
        return arrange(strips[::-1], mirror(links), start, room)
    end = start + max(room, longer.end)
    longer.spread_towards({}, start, end)
    targets = {link.b: longer.centres[link.a] for link in links if link.kind == ONE_TO_ONE}
    for other in others:
        other.spread_towards(targets, longer.start, longer.end)
    return end
