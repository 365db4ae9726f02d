"""What a given link can be, such as right or missed, and how each kind looks."""

from collections.abc import Collection, Mapping
from typing import Literal, NamedTuple

from semsim.render.typography import shorten

Colour = Literal["blue", "orange", "red", "grey"]
Line = Literal["solid", "dashed", "dash-dotted", "dotted"]
Ends = tuple[int, int]
"""A link, as the position of its word in A and that of its word in B, both from 0."""

TICK = "✓"
CROSS = "×"
MINUS = "−"

_LONGEST_NAME = 28
"""Of an aligner, in characters."""


class LinkStatus(NamedTuple):
    """What a link is. No two of one picture share both their line and their mark."""

    name: str
    """Its class in the SVG."""
    meaning: str
    """What the legend says of it."""
    colour: Colour
    line: Line
    mark: str


Statuses = Mapping[Ends, LinkStatus]
"""Given links. The legend lists their statuses in the order in which they first occur."""

RIGHT = LinkStatus("right", "right", "blue", "solid", TICK)
EXTRA = LinkStatus("extra", "extra: not among the gold links", "red", "dash-dotted", CROSS)
MISSED = LinkStatus("missed", "missed", "orange", "dashed", MINUS)
MISSED_POSSIBLE = LinkStatus(
    "missed-possible", "missed, but only possible: no error", "grey", "dotted", "?"
)
SURE = LinkStatus("sure", "sure link", "blue", "solid", "")
POSSIBLE = LinkStatus("possible", "possible link", "orange", "dashed", "?")


def annotated(sure: Collection[Ends], possible: Collection[Ends] = ()) -> Statuses:
    """Return a person's links. One that is in both collections is sure."""
    return _statuses((sure, SURE), (possible, POSSIBLE))


def against_gold(
    links: Collection[Ends], sure: Collection[Ends], possible: Collection[Ends] = ()
) -> Statuses:
    """Return an aligner's links as right or extra, and the gold links that it missed."""
    gold = {*sure, *possible}
    return _statuses(
        (gold.intersection(links), RIGHT),
        (links, EXTRA),
        (sure, MISSED),
        (possible, MISSED_POSSIBLE),
    )


def overlaid(
    first: Collection[Ends],
    second: Collection[Ends],
    names: tuple[str, str],
    sure: Collection[Ends] | None = None,
    possible: Collection[Ends] = (),
) -> Statuses:
    """Return two aligners' links, marked 1 or 2 where only one has them.

    With gold links, the line says whether a link is right, and what both missed is added.
    """
    both = set(first).intersection(second)
    only_first, only_second = (f"only {shorten(name, _LONGEST_NAME)}" for name in names)
    if sure is None:
        return _statuses(
            (both, LinkStatus("both", "both aligners", "blue", "solid", "")),
            (first, LinkStatus("first", only_first, "orange", "dashed", "1")),
            (second, LinkStatus("second", only_second, "red", "dash-dotted", "2")),
        )

    def of(status: LinkStatus, owner: str, told: str, mark: str) -> LinkStatus:
        name, meaning = f"{status.name} {owner}", f"{status.name}, {told}"
        return status._replace(name=name, meaning=meaning, mark=mark)

    gold = {*sure, *possible}
    return _statuses(
        (gold.intersection(both), of(RIGHT, "both", "both aligners", TICK)),
        (gold.intersection(first), of(RIGHT, "first", only_first, "1")),
        (gold.intersection(second), of(RIGHT, "second", only_second, "2")),
        (both, of(EXTRA, "both", "both aligners", CROSS)),
        (first, of(EXTRA, "first", only_first, "1")),
        (second, of(EXTRA, "second", only_second, "2")),
        (sure, MISSED._replace(meaning="missed by both")),
        (possible, MISSED_POSSIBLE),
    )


def _statuses(*groups: tuple[Collection[Ends], LinkStatus]) -> Statuses:
    """Return each link with the status of the first group that has it."""
    statuses: dict[Ends, LinkStatus] = {}
    for links, status in groups:
        for ends in sorted(links):
            statuses.setdefault(ends, status)
    return statuses
