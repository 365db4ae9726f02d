"""Link F1 against the sure links of MultiMWA."""

from collections.abc import Iterable, Sequence

from benchmarks import cache, datasets
from semsim import models
from semsim.core.pair import Pair


def f1(found: Sequence[Iterable[tuple[int, int]]], name: str) -> float:
    pairs = [
        (set(own), gold) for own, (*_, gold) in zip(found, datasets.alignments(name), strict=True)
    ]
    return (
        200 * sum(len(own & gold) for own, gold in pairs) / sum(len(o) + len(g) for o, g in pairs)
    )


def pairs(name: str) -> list[Pair]:
    return cache.read([(a, b) for a, b, _ in datasets.alignments(name)])


def semsim_f1(name: str) -> float:
    found = models.load("contextual").align(pairs(name))
    return f1([[(link.a, link.b) for link in links] for links in found], name)
