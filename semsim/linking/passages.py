"""Pairs up the sentences of long texts, allowing splits and merges."""

from itertools import groupby
from typing import NamedTuple

import numpy as np

from semsim.core.alignment import match, stretches
from semsim.core.text import Text
from semsim.encoders.windows import encoding
from semsim.lang.en.vectors import unit_rows

LONGEST_SHORT_TEXT = 60
"""Up to this many words a side, two texts are one passage, whatever their sentences."""

_LONGEST_SENTENCE, _LONGEST_PASSAGE = 90, 130
_LEAST_SIMILARITY, _LEAST_GAIN, _ORDER_WEIGHT = 0.35, 0.02, 0.02


class Passage(NamedTuple):
    """Sentences that say the same thing, as positions of words. One side may be empty."""

    a: list[int]
    b: list[int]
    similarity: float


def sentences(text: Text) -> list[list[int]]:
    """The parser's sentences, with endless ones cut into equal parts."""
    found = []
    for _, words in groupby(text.words, lambda word: word.sentence):
        positions = [word.position for word in words]
        parts = np.array_split(positions, -(-len(positions) // _LONGEST_SENTENCE))
        found += [part.tolist() for part in parts]
    return found


def pair_up(a: Text, b: Text) -> list[Passage]:
    """Every word of both texts is in exactly one passage."""
    if max(len(a.words), len(b.words)) <= LONGEST_SHORT_TEXT:
        cosine = _cosine(encoding(a).whole, encoding(b).whole)
        return [Passage(list(range(len(a.words))), list(range(len(b.words))), cosine)]
    units = [sentences(a), sentences(b)]
    vectors = [
        np.array([encoding(text).shares[unit].sum(axis=0) for unit in listed])
        for text, listed in zip((a, b), units, strict=True)
    ]

    def similarity(group: list[list[int]]) -> float:
        return _cosine(*(vectors[side][group[side]].sum(axis=0) for side in (0, 1)))

    def words(group: list[list[int]], side: int) -> list[int]:
        return [position for unit in sorted(group[side]) for position in units[side][unit]]

    groups = _best_partners(vectors[0], vectors[1])
    for side in (0, 1):
        owner = {unit: group for group in groups for unit in group[side]}
        order = range(len(units[side]))
        for unit in (*order, *reversed(order)):  # a leftover joins a neighbour that it completes
            gains = []
            for group in (
                owner[k] for k in (unit - 1, unit + 1) if k in owner and unit not in owner
            ):
                grown = [[*group[s], *[unit] * (s == side)] for s in (0, 1)]
                if len(words(grown, side)) <= _LONGEST_PASSAGE:
                    gains.append((similarity(grown) - similarity(group), group))
            if gains and max(gains)[0] > _LEAST_GAIN:
                owner[unit] = max(gains)[1]
                owner[unit][side].append(unit)
        groups += [[[unit] * (s == side) for s in (0, 1)] for unit in order if unit not in owner]
    return in_reading_order([Passage(words(g, 0), words(g, 1), similarity(g)) for g in groups])


def _best_partners(a: np.ndarray, b: np.ndarray) -> list[list[list[int]]]:
    places_a, places_b, partners = np.linspace(0, 1, len(a)), np.linspace(0, 1, len(b)), []
    for rows, columns in stretches(len(a), len(b)):
        weights = (unit_rows(a[rows]) @ unit_rows(b[columns]).T).astype(float)
        # Squared, so that one sure pair is worth more than two doubtful ones.
        weights = np.maximum(weights - _LEAST_SIMILARITY, 0) ** 2
        weights *= 1 - _ORDER_WEIGHT * abs(np.subtract.outer(places_a[rows], places_b[columns]))
        partners += [
            [[rows.start + link.a], [columns.start + link.b]]
            for link in match(weights)
            if link.weight > 0 or weights.size == 1
        ]
    return partners


def in_reading_order(passages: list[Passage]) -> list[Passage]:
    """In A's order. A passage of B alone follows the one before it in B."""
    places, last = [], -1
    for passage in sorted(passages, key=lambda passage: passage.b[:1]):
        last = passage.a[0] if passage.a and passage.b else last
        places.append(((passage.a[0], -1) if passage.a else (last, passage.b[0]), passage))
    return [passage for _, passage in sorted(places)]


def _cosine(a: np.ndarray, b: np.ndarray) -> float:
    return float(unit_rows(a) @ unit_rows(b))
