"""Places a strip of nodes and its arcs so that nothing overlaps."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import scipy

from semsim.core.link import ONE_TO_ONE, Link, mirror
from semsim.core.text import Dependency
from semsim.render.drawing import SMALL_SIZE
from semsim.render.typography import shorten, text_width

_GAP = 6  # between two boxes
_PORT_SPACING = 7  # between the ends of two arcs at one box
_PORT_MARGIN = 6  # what a box needs beside those ends
_LABEL_MARGIN = 10  # what an arc needs beside its label


class Slot(NamedTuple):
    """The room that a node needs along its strip."""

    position: int
    length: float
    gap_before: float


class Arc(NamedTuple):
    """A dependency, with its height and the ports at which its two ends meet their nodes."""

    dependency: Dependency
    level: int
    """From 1 for the lowest."""
    head_port: float
    """The distance along the strip from its head's centre."""
    dependent_port: float


@dataclass
class Strip:
    """The nodes of one text after each other, with their arcs."""

    lengths: dict[int, float]
    """Each node's length along the strip, by its position."""
    arcs: list[Arc]
    centres: dict[int, float]
    is_mirrored: bool = False
    """Whether it is read from its end to its start."""

    @property
    def levels(self) -> int:
        return max((arc.level for arc in self.arcs), default=0)

    def before(self, position: int, distance: float) -> float:
        """Return the place at a distance before a node, in the direction of reading."""
        offset = self.lengths[position] / 2 + distance
        return self.centres[position] + (offset if self.is_mirrored else -offset)

    @property
    def start(self) -> float:
        return min(centre - self.lengths[node] / 2 for node, centre in self.centres.items())

    @property
    def end(self) -> float:
        return max(centre + self.lengths[node] / 2 for node, centre in self.centres.items())

    def mirrored(self) -> "Strip":
        """Return the strip as a right-to-left text has it."""
        end = self.end
        arcs = [
            arc._replace(head_port=-arc.head_port, dependent_port=-arc.dependent_port)
            for arc in self.arcs
        ]
        centres = {position: end - centre for position, centre in self.centres.items()}
        return Strip(self.lengths, arcs, centres, is_mirrored=True)

    def ends(self, arc: Arc) -> tuple[float, float]:
        """Return where along the strip an arc meets its head, and its dependent."""
        head, dependent, _ = arc.dependency
        return self.centres[head] + arc.head_port, self.centres[dependent] + arc.dependent_port

    def centre_between(self, start: float, end: float) -> None:
        distance = (start + end - self.start - self.end) / 2
        self.centres = {position: centre + distance for position, centre in self.centres.items()}

    def spread_towards(self, targets: dict[int, float], start: float, end: float) -> None:
        """Move nodes as near to their targets as the bounds allow. No gap gets narrower."""
        if not targets:
            self.centre_between(start, end)
            return
        positions = sorted(self.centres, key=lambda position: self.centres[position])
        ranks = [rank for rank, position in enumerate(positions) if position in targets]
        distances = [targets[positions[rank]] - self.centres[positions[rank]] for rank in ranks]
        # Shifts that never decrease along the strip keep every gap.
        shifts = scipy.optimize.isotonic_regression(distances).x
        shifts = np.interp(range(len(positions)), ranks, shifts)
        shifts = shifts.clip(start - self.start, end - self.end)
        for position, shift in zip(positions, shifts, strict=True):
            self.centres[position] += float(shift)


def lay_out(slots: Sequence[Slot], dependencies: Sequence[Dependency], labelled: bool) -> Strip:
    """Return the shortest strip, starting at 0, in which every arc is as long as its label.

    The slots come in their order along the strip, which need not be that of their positions.
    """
    rank_of = {slot.position: rank for rank, slot in enumerate(slots)}
    by_ranks = {
        Dependency(rank_of[arc.head], rank_of[arc.dependent], arc.label): arc
        for arc in dependencies
    }
    arcs = _arcs(list(by_ranks))
    port_counts = Counter(end for arc in dependencies for end in (arc.head, arc.dependent))
    lengths = {
        slot.position: max(slot.length, port_counts[slot.position] * _PORT_SPACING + _PORT_MARGIN)
        for slot in slots
    }
    label_distances = _label_distances(arcs) if labelled else {}

    centres: dict[int, float] = {}
    edge = 0.0
    for rank, (position, _, gap_before) in enumerate(slots):
        half = lengths[position] / 2
        centre = edge + gap_before + half
        for earlier, distance in label_distances.get(rank, []):
            centre = max(centre, centres[slots[earlier].position] + distance)
        centres[position] = centre
        edge = centre + half + _GAP
    by_positions = [arc._replace(dependency=by_ranks[arc.dependency]) for arc in arcs]
    return Strip(lengths, by_positions, centres)


def _label_distances(arcs: Sequence[Arc]) -> dict[int, list[tuple[int, float]]]:
    """Return, for each node, the earlier nodes that arcs join it to and the distance they need."""
    distances = defaultdict(list)
    for arc in arcs:
        head, dependent, label = arc.dependency
        ends = [(head, arc.head_port), (dependent, arc.dependent_port)]
        (earlier, earlier_port), (later, later_port) = sorted(ends)
        room = text_width(shorten(label), SMALL_SIZE) + _LABEL_MARGIN
        distances[later].append((earlier, room + earlier_port - later_port))
    return distances


def levels(dependencies: Sequence[Dependency]) -> int:
    """Return the number of levels that the arcs need."""
    return max((level for _, level in _stacked(dependencies)), default=0)


def _stacked(dependencies: Sequence[Dependency]) -> list[tuple[Dependency, int]]:
    """Return each dependency with its level: one above the shorter ones it spans or crosses."""
    heights: dict[int, int] = defaultdict(int)  # over the gap after each word
    stacked = []
    for dependency in sorted(dependencies, key=lambda arc: abs(arc.head - arc.dependent)):
        first, last = sorted((dependency.head, dependency.dependent))
        level = 1 + max(heights[gap] for gap in range(first, last))
        for gap in range(first, last):
            heights[gap] = level
        stacked.append((dependency, level))
    return stacked


def _arcs(dependencies: Sequence[Dependency]) -> list[Arc]:
    """Return the arcs, with their ends at each node so ordered that nested arcs do not cross."""
    stacked = _stacked(dependencies)
    backwards = defaultdict(list)  # for each node, the levels of its arcs to earlier nodes
    forwards = defaultdict(list)
    for dependency, level in stacked:
        first, last = sorted((dependency.head, dependency.dependent))
        forwards[first].append(level)
        backwards[last].append(level)

    def port(node: int, other_end: int, level: int) -> float:
        # The highest arcs of both directions lie in the middle.
        if other_end < node:
            rank = sorted(backwards[node]).index(level)
        else:
            rank = len(backwards[node]) + sorted(forwards[node], reverse=True).index(level)
        count = len(backwards[node]) + len(forwards[node])
        return (rank - (count - 1) / 2) * _PORT_SPACING

    arcs = []
    for dependency, level in stacked:
        head, dependent, _ = dependency
        arcs.append(
            Arc(dependency, level, port(head, dependent, level), port(dependent, head, level))
        )
    return arcs


def arrange(strips: Sequence[Strip], links: Sequence[Link], start: float, room: float) -> float:
    """Centre the longer strip in `room`, and move the other's nodes towards their links.

    Return where the room ends, or the longer strip if it needs more. There may be only one strip.
    """
    if len(strips) == 2 and strips[0].end < strips[1].end:
        return arrange(strips[::-1], mirror(links), start, room)
    longer = strips[0]
    end = start + max(room, longer.end)
    longer.centre_between(start, end)
    if len(strips) == 2:
        targets = {link.b: longer.centres[link.a] for link in links if link.kind == ONE_TO_ONE}
        strips[1].spread_towards(targets, longer.start, longer.end)
    return end
