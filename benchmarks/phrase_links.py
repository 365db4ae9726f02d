"""The F1 scores of SemEval-2016's task on interpretable similarity."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from corpora.change_sets import ChunkedPair, ChunkLink
from semsim.core.phrase import PhraseLink

# The task's name for each of semsim's relations.
_TYPES = {
    "equivalent": "EQUI",
    "opposite": "OPPO",
    "a-more-specific": "SPE1",
    "b-more-specific": "SPE2",
    "similar": "SIMI",
    "related": "REL",
}
# Tokens whose links are not counted.
_PUNCTUATION = frozenset(".,:'`?;\"-")
# The top of the task's scale of similarity.
_TOP_SCORE = 5


class _TokenLink(NamedTuple):
    weight: float
    relation: str
    score: float


# One pair's links, by the positions of their tokens in A and in B.
_TokenLinks = dict[tuple[int, int], _TokenLink]


def f1_scores(
    rows: Sequence[ChunkedPair], predictions: Sequence[Sequence[PhraseLink]]
) -> tuple[float, float]:
    """Return the F1 of the links alone (Ali), and with their types and scores (Type+Score)."""
    predicted = []
    gold = []
    for row, links in zip(rows, predictions, strict=True):
        chunks = [ChunkLink(link.a, link.b, _TYPES[link.relation], link.score) for link in links]
        predicted.append(_token_links(row, chunks))
        gold.append(_token_links(row, row.links))
    link_precision, typed_precision = _shares_matched(predicted, gold)
    link_recall, typed_recall = _shares_matched(gold, predicted)
    return _f1(link_precision, link_recall), _f1(typed_precision, typed_recall)


def _f1(precision: float, recall: float) -> float:
    return 2 * precision * recall / (precision + recall)


def _token_links(row: ChunkedPair, links: Sequence[ChunkLink]) -> _TokenLinks:
    """Return a link for each two tokens of linked chunks. Those of large chunks weigh less."""
    chunk_links = {
        (in_a, in_b): link
        for link in links
        for in_a in link.a
        for in_b in link.b
        if _PUNCTUATION.isdisjoint([row.a[in_a], row.b[in_b]])
    }
    fan_out_a = Counter(in_a for in_a, _ in chunk_links)
    fan_out_b = Counter(in_b for _, in_b in chunk_links)
    token_links = {}
    for (in_a, in_b), link in chunk_links.items():
        weight = 1 / max(fan_out_a[in_a], fan_out_b[in_b])
        token_links[in_a, in_b] = _TokenLink(weight, link.relation, link.score)
    return token_links


def _shares_matched(
    these: Sequence[_TokenLinks], those: Sequence[_TokenLinks]
) -> tuple[float, float]:
    """Return the share of these links that are among those, and the share with type and score."""
    total = 0.0
    linked = 0.0
    typed = 0.0
    for links, others in zip(these, those, strict=True):
        for positions, link in links.items():
            total += link.weight
            other = others.get(positions)
            if other is None:
                continue
            linked += link.weight
            if link.relation == other.relation:
                typed += link.weight * (1 - abs(link.score - other.score) / _TOP_SCORE)
    return linked / total, typed / total
