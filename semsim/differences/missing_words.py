"""Which content words have no counterpart in the other text."""

import numpy as np

from semsim.core.text import Word
from semsim.core.vectors import unit_rows
from semsim.differences.sides import Side
from semsim.lang.common.spelling import likeness

_SAME_IF_LINKED, _SAME_IF_UNLINKED, _SURELY_KEPT = 0.45, 0.62, 0.9
"""Cosines in context, above which a word is taken to be reworded and not missing."""
_CLASSES = ("PROPN", "VERB", "ADJ", "ADV")
_SPELT_ALIKE, _LEAST_IMPORTANCE = 0.999, 0.01


def _candidates(side: Side) -> list[Word]:
    return [word for word in side.words if side.is_content(word) and side.is_free(word)]


def missing_by_dictionary(side: Side) -> list[Word]:
    other = side.other
    cosines = side.encoding.words @ other.encoding.words.T
    new = [word for word in other.words if other.is_content(word) and not other.is_kept(word)]

    def is_missing(word: Word) -> bool:
        if word.lemma in side.cues.light_words or side.is_kept(word):
            return False
        partners = side.partners(word)
        least = _SAME_IF_LINKED if partners else _SAME_IF_UNLINKED
        return not any(
            cosines[word.position, own.position] > least or side.dictionary.are_related(word, own)
            for own in partners or new
        )

    return list(filter(is_missing, _candidates(side)))


def word_features(side: Side) -> tuple[list[Word], np.ndarray]:
    """For a logistic regression that needs no dictionary: the words in doubt, a row for each."""
    other, shares = side.other, side.encoding.shares
    cosines = side.encoding.words @ other.encoding.words.T
    nearest, linked = cosines.max(axis=1), side.link_weights.max(axis=1)
    nearest_share = (unit_rows(shares) @ unit_rows(other.encoding.shares).T).max(axis=1)
    lengths = np.linalg.norm(shares, axis=1)
    importance = np.log(lengths / lengths.mean() + _LEAST_IMPORTANCE)
    spelling = likeness(side.words, other.words).max(axis=1)
    words, rows = [], []
    for word in _candidates(side):
        k = word.position
        if nearest[k] >= _SURELY_KEPT or (spelling[k] > _SPELT_ALIKE and k in side.linked):
            continue
        rivals = [*side.partners(word), *other.at(np.argsort(cosines[k])[-2:])]
        alone = max(side.likeness(word, rival) for rival in rivals)
        beside = linked[max(k - 2, 0) : k + 3].mean()
        words.append(word)
        rows.append(
            [
                *(linked[k], beside, nearest[k], nearest_share[k], alone, spelling[k]),
                *(np.median(nearest), importance[k], side.language.rarity(word.lower)),
                *(word.pos == own for own in _CLASSES),
                *((word.pos == "PROPN") * spelling[k], other.link_weights.max(axis=1).mean(), 1),
            ]
        )
    return words, np.array(rows)
