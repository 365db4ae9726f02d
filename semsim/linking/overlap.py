"""The wording that a claim, B, has in common with the sentences of its source, A."""

import math
from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from semsim.core.text import Text
from semsim.core.text_pair import TextPair
from semsim.structure.sentences import sentences

WEIGHT_OF_PAIRS = 0.35
STEM, _LEAST_GAIN = 6, 0.08

Term = str | tuple[str, str]


def terms(text: Text, positions: Sequence[int]) -> tuple[set[str], set[tuple[str, str]]]:
    """The stems of the content words, and each two neighbouring words."""
    words = [word for k in positions if not (word := text.words[k]).is_punctuation]
    stems = {
        word.lemma[:STEM] if word.lemma.isalpha() else word.lemma
        for word in words
        if not word.is_stop or word.pos == "NUM"
    }
    return stems, set(pairwise(word.lower for word in words))


def all_terms(text: Text, positions: Sequence[int]) -> set[Term]:
    stems, pairs = terms(text, positions)
    return stems | pairs


def overlap(pair: TextPair) -> tuple[float, float]:
    """The shares of B's stems, and of its pairs of words, that A has in some form."""
    stems, pairs = terms(pair.b, range(len(pair.b.words)))
    offered = all_terms(pair.a, range(len(pair.a.words)))
    for _, in_b in pair.language.equivalents(pair.a, pair.b):
        offered |= all_terms(pair.b, in_b)
    of_stems = len(stems & offered) / len(stems) if stems else 1.0
    return of_stems, len(pairs & offered) / len(pairs) if pairs else of_stems


def gist(pair: TextPair) -> list[int]:
    """The words of the three sentences of A, or fewer, that cover most of B."""
    stems, pairs = terms(pair.b, range(len(pair.b.words)))
    wanted: dict[Term, float] = {stem: 1 / len(stems) for stem in stems}
    wanted |= {own: WEIGHT_OF_PAIRS / len(pairs) for own in pairs}
    offers = [(own.words, all_terms(pair.a, own.words)) for own in sentences(pair.a)]
    chosen: list[int] = []
    for _ in range(3):
        gains = [math.fsum(wanted.get(term, 0) for term in offered) for _, offered in offers]
        if chosen and max(gains) <= _LEAST_GAIN:
            break
        sentence, offered = offers[int(np.argmax(gains))]
        chosen += sentence
        wanted = {term: share for term, share in wanted.items() if term not in offered}
    return sorted(chosen)
