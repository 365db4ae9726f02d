"""Words that WordNet ties together as synonyms or near relatives."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from semsim.core.text import Word
from semsim.lang.en.wordnet.database import wordnet

_CLOSED_CLASSES = frozenset({"DET", "ADP", "PRON", "AUX", "PUNCT", "CCONJ", "SCONJ", "PART"})

_COMMON_SENSES = 6
"""In each part of speech, only so many of a word's senses count, since rare ones mislead."""

_SENSES_OF_A_KIND = 2
"""The same, for the word that is to be a kind of another."""


class SenseFamily(NamedTuple):
    """The synsets of a lemma, and those around them."""

    senses: frozenset[int]
    """Its common senses."""
    near: frozenset[int]
    """Those with their derived, similar and broader senses."""

    def shares_sense(self, other: "SenseFamily") -> bool:
        return not self.senses.isdisjoint(other.senses)

    def is_within_a_step(self, other: "SenseFamily") -> bool:
        return not self.senses.isdisjoint(other.near) or not self.near.isdisjoint(other.senses)


@lru_cache(maxsize=20_000)
def family(lemma: str) -> SenseFamily:
    net = wordnet()
    senses = net.commonest_senses(lemma, _COMMON_SENSES)
    near = list(senses)
    for sense in senses:
        near += net.derived[sense] + net.similar[sense] + net.hypernyms[sense]
    return SenseFamily(frozenset(senses), frozenset(near))


def kinship(a: Sequence[Word], b: Sequence[Word]) -> tuple[np.ndarray, np.ndarray]:
    """Return two matrices: which words share a sense, and which have senses one step apart."""
    synonyms = np.zeros((len(a), len(b)), bool)
    related = np.zeros((len(a), len(b)), bool)
    families_b = _families(b)
    for row, family_a in _families(a):
        for column, family_b in families_b:
            if not family_a.near.isdisjoint(family_b.near):  # this rules out most pairs quickly
                synonyms[row, column] = family_a.shares_sense(family_b)
                related[row, column] = family_a.is_within_a_step(family_b)
    return synonyms, related


def _families(words: Sequence[Word]) -> list[tuple[int, SenseFamily]]:
    """Return the index and the family of each word that is not of a closed class."""
    return [
        (index, family(word.lemma))
        for index, word in enumerate(words)
        if word.pos not in _CLOSED_CLASSES
    ]


def are_synonyms(a: Word, b: Word) -> bool:
    return a.lemma == b.lemma or family(a.lemma).shares_sense(family(b.lemma))


def are_related(a: Word, b: Word) -> bool:
    return a.lemma == b.lemma or family(a.lemma).is_within_a_step(family(b.lemma))


def is_kind_of(word: Word, other: Word) -> bool:
    """Return whether a sense of the other word is at or above a common sense of the word."""
    net = wordnet()
    pos = "v" if word.pos == "VERB" else "n"
    senses = net.lookup(word.lemma, pos)[:_SENSES_OF_A_KIND]
    ancestors = {ancestor for sense in senses for ancestor in net.ancestors(sense)}
    return not ancestors.isdisjoint(net.lookup(other.lemma, pos))
