"""Pairs up the sentences of long texts, allowing splits and merges."""

import numpy as np

from semsim.core.matching import match, stretches
from semsim.core.passage import Passage, in_reading_order
from semsim.core.text import Text
from semsim.core.text_pair import TextPair
from semsim.core.vectors import cosine, unit_rows
from semsim.structure.sentences import sentences

LONGEST_SHORT_TEXT = 60
"""Up to this many words a side, two texts are one passage, whatever their sentences."""

_LONGEST_PASSAGE = 130
_LEAST_SIMILARITY, _LEAST_GAIN, _ORDER_WEIGHT = 0.35, 0.02, 0.02


Group = list[list[int]]
"""The numbers of some sentences of A, and of some of B."""


def pair_up(pair: TextPair, weight_of_words: float = 0.0) -> list[Passage]:
    """`weight_of_words` favours joining a sentence that has words which its neighbour lacks."""
    a, b = pair.a.words, pair.b.words
    if max(len(a), len(b)) <= LONGEST_SHORT_TEXT:
        similarity = cosine(*(encoding.whole for encoding in pair.encodings))
        return [Passage(list(range(len(a))), list(range(len(b))), similarity)]
    units = [[sentence.words for sentence in sentences(text)] for text in (pair.a, pair.b)]
    vectors = [
        np.array([encoding.shares[unit].sum(axis=0) for unit in listed])
        for encoding, listed in zip(pair.encodings, units, strict=True)
    ]

    def alike(group: Group) -> float:
        return cosine(*(vectors[side][group[side]].sum(axis=0) for side in (0, 1)))

    def words(group: Group, side: int) -> list[int]:
        return [position for unit in sorted(group[side]) for position in units[side][unit]]

    def supplied(group: Group, side: int, unit: int) -> float:
        """The share of a sentence's content that only the other side of the group has."""
        own, other = ((pair.a, pair.b)[k] for k in (side, 1 - side))
        wanted = _lemmas(other, words(group, 1 - side)) - _lemmas(own, words(group, side))
        offered = _lemmas(own, units[side][unit])
        return len(offered & wanted) / (len(offered) or 1)

    groups = _best_partners(vectors[0], vectors[1])
    for side in (0, 1):
        owner = {unit: group for group in groups for unit in group[side]}
        order = range(len(units[side]))
        for unit in (*order, *reversed(order)):  # a leftover joins a neighbour that it completes
            gains = []
            for neighbour in (unit - 1, unit + 1):
                if neighbour in owner and unit not in owner:
                    grown = _with(owner[neighbour], side, unit)
                    if len(words(grown, side)) <= _LONGEST_PASSAGE:
                        gain = alike(grown) - alike(owner[neighbour])
                        gain += weight_of_words * supplied(owner[neighbour], side, unit)
                        gains.append((gain, owner[neighbour]))
            if gains and max(gains)[0] > _LEAST_GAIN:
                owner[unit] = max(gains)[1]
                owner[unit][side].append(unit)
        groups += [_with([[], []], side, unit) for unit in order if unit not in owner]
    return in_reading_order([Passage(words(g, 0), words(g, 1), alike(g)) for g in groups])


def _lemmas(text: Text, positions: list[int]) -> set[str]:
    words = map(text.words.__getitem__, positions)
    return {word.lemma for word in words if not (word.is_stop or word.is_punctuation)}


def _with(group: Group, side: int, unit: int) -> Group:
    grown = [list(units) for units in group]
    grown[side].append(unit)
    return grown


def _best_partners(a: np.ndarray, b: np.ndarray) -> list[Group]:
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
