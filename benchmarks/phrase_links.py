"""The F1 scores of SemEval-2016's task on interpretable similarity."""

from collections import Counter
from collections.abc import Sequence

from corpora.change_sets import ChunkedPair, ChunkLink
from semsim.core.phrase import PhraseLink

_TYPES = {
    "equivalent": "EQUI",
    "opposite": "OPPO",
    "a-more-specific": "SPE1",
    "b-more-specific": "SPE2",
    "similar": "SIMI",
    "related": "REL",
}
_PUNCTUATION = frozenset(".,:'`?;\"-")

Cells = dict[tuple[int, int], tuple[float, str, float]]


def _cells(row: ChunkedPair, links: Sequence[ChunkLink]) -> Cells:
    """Each linked pair of tokens, with its weight, type and score."""
    found = {
        (i, j): link
        for link in links
        for i in link.a
        for j in link.b
        if _PUNCTUATION.isdisjoint([row.a[i], row.b[j]])
    }
    fan_a, fan_b = Counter(i for i, _ in found), Counter(j for _, j in found)
    return {
        (i, j): (1 / max(fan_a[i], fan_b[j]), k.relation, k.score) for (i, j), k in found.items()
    }


def f1_scores(
    rows: Sequence[ChunkedPair], found: Sequence[Sequence[PhraseLink]]
) -> tuple[float, float]:
    """Ali, and Type+Score."""
    own, gold = [], []
    for row, links in zip(rows, found, strict=True):
        own.append(_cells(row, [ChunkLink(k.a, k.b, _TYPES[k.relation], k.score) for k in links]))
        gold.append(_cells(row, row.links))
    (ali_p, both_p), (ali_r, both_r) = _matched(own, gold), _matched(gold, own)
    return 2 * ali_p * ali_r / (ali_p + ali_r), 2 * both_p * both_r / (both_p + both_r)


def _matched(these: Sequence[Cells], those: Sequence[Cells]) -> tuple[float, float]:
    total = linked = typed = 0.0
    for own, others in zip(these, those, strict=True):
        for cell, (weight, relation, score) in own.items():
            total += weight
            if cell in others:
                linked += weight
                typed += (
                    weight * (relation == others[cell][1]) * (1 - abs(score - others[cell][2]) / 5)
                )
    return linked / total, typed / total
