"""Pairs up the sentences of two texts, each in its context, allowing splits and merges."""

from collections.abc import Sequence
from itertools import groupby, pairwise

import numpy as np

from semsim.core.parsed_pair import ParsedPair
from semsim.core.passage import Passage, in_reading_order
from semsim.core.text import Text
from semsim.core.vectors import cosine, unit_rows
from semsim.pipeline.alignment.matching import match, stretches
from semsim.pipeline.parsing.sentences import Sentence, sentences

LONGEST_SHORT_TEXT = 60
"""Up to this many words a side, prose is one passage unless its sentences changed places."""

_LONGEST_PASSAGE = 130
_LEAST_SIMILARITY, _LEAST_GAIN, _ORDER_WEIGHT = 0.35, 0.02, 0.02
_SURELY_PAIRED = 0.7
_CONTEXT_WEIGHT, _CONTEXT_WEIGHT_OF_A_CELL = 0.1, 0.8
"""Context settles ties between sentences, but a cell is known by its row and column."""
_WEIGHT_OF_AN_ITEMS_WORDS = 0.5

Group = list[list[int]]
"""The numbers of some sentences of A, and of some of B."""


def pair_up(pair: ParsedPair, weight_of_words: float = 0.0) -> list[Passage]:
    """`weight_of_words` favours joining a sentence that has words which its neighbour lacks."""
    texts = pair.a, pair.b
    units = [[own for own in sentences(t) if own.words[0] not in t.trace] for t in texts]
    a, b = ([position for sentence in own for position in sentence.words] for own in units)
    is_short = max(len(a), len(b)) <= LONGEST_SHORT_TEXT
    passages = []
    if not is_short or min(map(len, units)) > 1:
        passages = _by_sentence(pair, units, weight_of_words, is_short)
    have_blocks = all(own[0].block != own[-1].block for own in units)
    if is_short and not (_changed_places(passages) or (have_blocks and _are_all_paired(passages))):
        passages = [Passage(a, b, _similarity(pair, a, b))]
    passages += [Passage(sorted(pair.a.trace), [], 0.0)] * bool(pair.a.trace)
    passages += [Passage([], sorted(pair.b.trace), 0.0)] * bool(pair.b.trace)
    return in_reading_order(passages)


def as_given(
    pair: ParsedPair, partners: Sequence[tuple[Sequence[int], Sequence[int]]]
) -> list[Passage]:
    """Return a passage for each two runs of words, such as the fields of one key.

    The mark after a run joins it. Each stretch of the other words stands alone.
    """
    texts = pair.a, pair.b
    owners: list[dict[int, int]] = [{}, {}]
    for number, runs in enumerate(partners):
        for of_side, run in zip(owners, runs, strict=True):
            of_side.update({position: number for position in run if position not in of_side})
    words: list[tuple[list[int], list[int]]] = [([], []) for _ in partners]
    for side, (text, of_side) in enumerate(zip(texts, owners, strict=True)):
        for word in text.words:
            if word.is_punctuation and word.position - 1 in of_side:
                of_side.setdefault(word.position, of_side[word.position - 1])
        for owner, stretch in groupby(range(len(text.words)), of_side.get):
            if owner is None:
                owner = len(words)
                words.append(([], []))
            words[owner][side].extend(stretch)
    return in_reading_order(
        [Passage(a, b, _similarity(pair, a, b) if a and b else 0.0) for a, b in words if a or b]
    )


def _similarity(pair: ParsedPair, a: list[int], b: list[int]) -> float:
    of_a, of_b = pair.encodings
    return cosine(of_a.shares[a].sum(axis=0, dtype=float), of_b.shares[b].sum(axis=0, dtype=float))


def _changed_places(passages: Sequence[Passage]) -> bool:
    sure = sorted(own for own in passages if own.a and own.b and own.similarity > _SURELY_PAIRED)
    return any(first.b > second.b for first, second in pairwise(sure))


def _are_all_paired(passages: Sequence[Passage]) -> bool:
    """Or all but those of one side, which then adds to the other."""
    return all(own.a for own in passages) or all(own.b for own in passages)


def _by_sentence(
    pair: ParsedPair, units: list[list[Sentence]], weight_of_words: float, is_short: bool
) -> list[Passage]:
    # Within a list or a short text, a word's vector says as much of its neighbours as of itself.
    is_apart = is_short or bool(pair.a.own_blocks or pair.b.own_blocks)
    vectors = [
        _vectors(pair, text, units[side], is_apart) for side, text in enumerate((pair.a, pair.b))
    ]

    def alike(group: Group) -> float:
        return cosine(*(vectors[side][group[side]].sum(axis=0) for side in (0, 1)))

    def words(group: Group, side: int) -> list[int]:
        return [position for unit in sorted(group[side]) for position in units[side][unit].words]

    def supplied(group: Group, side: int, unit: int) -> float:
        """The share of a sentence's content that only the other side of the group has."""
        own, other = ((pair.a, pair.b)[k] for k in (side, 1 - side))
        wanted = _lemmas(other, words(group, 1 - side)) - _lemmas(own, words(group, side))
        offered = _lemmas(own, units[side][unit].words)
        return len(offered & wanted) / (len(offered) or 1)

    def passage(group: Group) -> Passage:
        first = units[1][min(group[1])] if all(group) else None
        context = sorted({*first.context, *first.antecedent}) if first else []
        return Passage(words(group, 0), words(group, 1), alike(group), context or ())

    groups = _best_partners(units, vectors)
    groups += _in_the_same_gap(units, groups)
    for side in (0, 1):
        owner = {unit: group for group in groups for unit in group[side]}
        order = range(len(units[side]))
        for unit in (*order, *reversed(order)):  # a leftover joins a neighbour that it completes
            gains, is_listed = [], units[side][unit].block.kind in ("item", "cell", "heading")
            weight = _WEIGHT_OF_AN_ITEMS_WORDS if is_listed else weight_of_words
            for neighbour in (unit - 1, unit + 1):
                if neighbour in owner and unit not in owner:
                    grown = _with(owner[neighbour], side, unit)
                    if len(words(grown, side)) <= _LONGEST_PASSAGE:
                        gain = alike(grown) - alike(owner[neighbour])
                        gain += weight * supplied(owner[neighbour], side, unit)
                        gains.append((gain, owner[neighbour]))
            if gains and max(gains)[0] > _LEAST_GAIN:
                owner[unit] = max(gains)[1]
                owner[unit][side].append(unit)
        groups += [_with([[], []], side, unit) for unit in order if unit not in owner]
    return list(map(passage, groups))


def _vectors(pair: ParsedPair, text: Text, units: list[Sentence], is_apart: bool) -> np.ndarray:
    """Longer sentences have longer vectors, so that a sum stands for several."""
    if not is_apart:
        (whole,) = pair.pipeline.encode([text])
        return np.array([whole.shares[own.words].sum(axis=0) for own in units])
    encodings = pair.pipeline.encode([text.part(own.words) for own in units])
    lengths = np.array([[len(own.words)] for own in units])
    return unit_rows(np.array([own.whole for own in encodings])) * lengths


def _context_vectors(units: list[Sentence], vectors: np.ndarray) -> np.ndarray:
    """A unit vector for each sentence, or zeros if it stands alone."""
    number = {position: k for k, own in enumerate(units) for position in own.words}
    units_above = (
        sorted({number[k] for k in own.context + own.antecedent if k in number}) for own in units
    )
    directions = unit_rows(vectors)
    return unit_rows(np.array([directions[above].sum(axis=0) for above in units_above]))


def _lemmas(text: Text, positions: list[int]) -> set[str]:
    words = map(text.words.__getitem__, positions)
    return {word.lemma for word in words if not (word.is_stop or word.is_punctuation)}


def _with(group: Group, side: int, unit: int) -> Group:
    grown = [list(units) for units in group]
    grown[side].append(unit)
    return grown


def _best_partners(units: list[list[Sentence]], vectors: list[np.ndarray]) -> list[Group]:
    a, b = vectors
    above_a, above_b = map(_context_vectors, units, vectors)
    is_value_a, is_value_b = (np.array(_are_values(own)) for own in units)
    places_a, places_b, partners = np.linspace(0, 1, len(a)), np.linspace(0, 1, len(b)), []
    for rows, columns in stretches(len(a), len(b)):
        weights = (unit_rows(a[rows]) @ unit_rows(b[columns]).T).astype(float)
        contexts = above_a[rows] @ above_b[columns].T
        weights = np.where(
            np.outer(is_value_a[rows], is_value_b[columns]),
            weights + _CONTEXT_WEIGHT_OF_A_CELL * (contexts - weights),
            weights * (1 + _CONTEXT_WEIGHT * contexts),
        )
        # Squared, so that one sure pair is worth more than two doubtful ones.
        weights = np.maximum(weights - _LEAST_SIMILARITY, 0) ** 2
        weights *= 1 - _ORDER_WEIGHT * abs(np.subtract.outer(places_a[rows], places_b[columns]))
        partners += [
            [[rows.start + link.a], [columns.start + link.b]]
            for link in match(weights)
            if link.weight > 0 or weights.size == 1
        ]
    return partners


def _are_values(units: list[Sentence]) -> list[bool]:
    """Which are cells that neither name their row nor their column."""
    names = {position for own in units for position in own.context}
    return [own.block.kind == "cell" and own.words[-1] not in names for own in units]


def _in_the_same_gap(units: list[list[Sentence]], groups: list[Group]) -> list[Group]:
    """An item or heading that stands where another stood answers to it, however unlike."""
    partners = {-1: -1} | {a: b for (a,), (b,) in groups}
    taken, found = set(partners.values()), []
    for a, own in enumerate(units[0]):
        b = partners.get(a - 1, len(units[1])) + 1
        if a in partners or b in taken or b >= len(units[1]):
            continue
        if own.block.kind == units[1][b].block.kind != "paragraph":
            partners[a] = b
            taken.add(b)
            found.append([[a], [b]])
    return found
