"""Word alignment F1 against the sure links of MultiMWA."""

from collections.abc import Iterable, Sequence

from corpora import cache
from semsim.pipeline.scoring.models import Model

Aligned = tuple[list[str], list[str], set[tuple[int, int]]]


def f1(found: Sequence[Iterable[tuple[int, int]]], rows: Sequence[Aligned]) -> float:
    right = total = 0
    for own, (_, _, gold) in zip(map(set, found), rows, strict=True):
        right += len(own & gold)
        total += len(own) + len(gold)
    return 200 * right / total


def semsim_f1(model: Model, rows: Sequence[Aligned]) -> float:
    found = model.align(model.read([(a, b) for a, b, _ in rows], cache.parse))
    return f1([[(link.a, link.b) for link in links] for links in found], rows)
