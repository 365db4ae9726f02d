"""Word alignment F1 against the sure links of MultiMWA."""

from collections.abc import Iterable, Sequence

from corpora import cache
from semsim.core.link import Link
from semsim.pipeline.scoring.models import Model

# The tokens of A, those of B, and the links that people made between them.
Aligned = tuple[list[str], list[str], set[tuple[int, int]]]


def f1(predictions: Sequence[Iterable[tuple[int, int]]], rows: Sequence[Aligned]) -> float:
    """Return the F1 of each row's predicted links, in percent, pooled over all rows."""
    right = 0
    total = 0
    for links, (_, _, gold) in zip(predictions, rows, strict=True):
        predicted = set(links)
        right += len(predicted & gold)
        total += len(predicted) + len(gold)
    return 200 * right / total


def as_positions(alignments: Iterable[Iterable[Link]]) -> list[list[tuple[int, int]]]:
    return [[(link.a, link.b) for link in links] for links in alignments]


def semsim_f1(model: Model, rows: Sequence[Aligned]) -> float:
    pairs = model.read([(a, b) for a, b, _ in rows], cache.parse)
    return f1(as_positions(model.align(pairs)), rows)
