"""Matches the sentences of two texts, allowing splits and merges.

First each sentence gets its best partner. Then a leftover joins a neighbour that it completes.
Sentences are known only by their numbers, and the caller says how alike they are. So this needs no
parser: it works on a network's vectors for a pair, and on tf-idf vectors for long documents.
"""

from collections.abc import Callable, Sequence

import numpy as np

from semsim.pipeline.alignment.matching import match, stretches

SentenceGroup = tuple[list[int], list[int]]
"""The numbers of some sentences of A, and of those of B that answer to them."""

_ORDER_WEIGHT = 0.02
"""The share of its weight that a pair loses if it lies at opposite ends. It settles near ties."""


def best_partners(
    a: Sequence[int],
    b: Sequence[int],
    similarities: Callable[[list[int], list[int]], np.ndarray],
    least_similarity: float,
) -> list[tuple[int, int]]:
    """Return the maximum-weight matching of some sentences of A with some of B, in A's order.

    `similarities` gives a matrix for the sentences with those numbers.
    """
    places_a = np.linspace(0, 1, len(a))
    places_b = np.linspace(0, 1, len(b))
    partners = []
    for rows, columns in stretches(len(a), len(b)):
        some_a, some_b = list(a[rows]), list(b[columns])
        if not (some_a and some_b):
            continue
        # Squared, so that one sure pair is worth more than two doubtful ones.
        weights = np.maximum(similarities(some_a, some_b) - least_similarity, 0) ** 2
        weights *= 1 - _ORDER_WEIGHT * abs(np.subtract.outer(places_a[rows], places_b[columns]))
        partners += [(some_a[link.a], some_b[link.b]) for link in match(weights) if link.weight > 0]
    return partners


def join_leftovers(
    partners: Sequence[tuple[int, int]],
    a: Sequence[int],
    b: Sequence[int],
    gain: Callable[[SentenceGroup, int, int], float],
    least_gain: float,
) -> list[SentenceGroup]:
    """Return a group for each two partners, with the neighbouring leftovers that complete it.

    `a` and `b` have the sentences that may join. `gain(group, side, sentence)` says how much better
    a group would match with that sentence added on that side, which is 0 for A and 1 for B.
    """
    groups: list[SentenceGroup] = [([in_a], [in_b]) for in_a, in_b in partners]
    for side, candidates in enumerate((a, b)):
        group_of = {group[side][0]: group for group in groups}
        # Forwards and then backwards, so that a group can grow by several at either end.
        for sentence in (*candidates, *reversed(candidates)):
            if sentence in group_of:
                continue
            offers = [
                (gain(group_of[neighbour], side, sentence), group_of[neighbour])
                for neighbour in (sentence - 1, sentence + 1)
                if neighbour in group_of
            ]
            if offers:
                best_gain, group = max(offers)
                if best_gain > least_gain:
                    group[side].append(sentence)
                    group_of[sentence] = group
    return groups


def with_sentence(group: SentenceGroup, side: int, sentence: int) -> SentenceGroup:
    """Return a copy of a group with one more sentence on one side."""
    grown = list(group[0]), list(group[1])
    grown[side].append(sentence)
    return grown
