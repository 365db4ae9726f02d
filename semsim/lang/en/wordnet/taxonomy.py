"""Word similarity over WordNet's hierarchy, for the best pair of senses of one part of speech."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from semsim.core.text import Word
from semsim.core.vectors import same_keys
from semsim.lang.en.wordnet.database import wordnet, wordnet_pos

Senses = tuple[int, ...]
"""The synsets of one word."""

DEPTH = {"n": 19, "v": 13, "a": 1, "r": 1}
"""The depth of each hierarchy as NLTK counts it, with a common root above the verbs' many tops."""

_VERB_ROOT = -1
"""The number that stands for that root, which is no synset."""

_ANCESTOR = np.dtype(
    [
        ("synset", "i4"),
        ("depth", "f4"),
        ("information", "f4"),
        ("distance", "f4"),  # from the nearest of the word's senses below it
        ("sense_information", "f4"),  # of the least informative of those senses
    ]
)


class Meeting(NamedTuple):
    """Common ancestors of pairs of words, one in each array position."""

    distance: np.ndarray
    """Edges from one word up to the ancestor and down to the other."""
    depth: np.ndarray
    """The depth of the whole hierarchy."""
    shared: np.ndarray
    """Information content of the ancestor."""
    total: np.ndarray
    """Summed information content of the two senses."""


@dataclass(frozen=True)
class TaxonomyMeasure:
    """A word similarity that is the greatest value of a formula over all common ancestors."""

    formula: Callable[[Meeting], np.ndarray]

    def known(self, words: Sequence[Word]) -> np.ndarray:
        return np.array([bool(senses(word)) for word in words])

    def key(self, word: Word) -> str:
        return word.lemma

    def matrix(self, a: Sequence[Word], b: Sequence[Word]) -> np.ndarray:
        """Return values from 0 to 1: 0 without a path, and 1 for identical lemmas, known or not."""
        values = self.between([senses(word) for word in a], [senses(word) for word in b])
        values[same_keys([word.lemma for word in a], [word.lemma for word in b])] = 1
        return values

    def between(self, a: Sequence[Senses], b: Sequence[Senses]) -> np.ndarray:
        """Return the measure for each pair of sets of senses, by a join on their ancestors."""
        distinct_a, rows = _distinct(a)
        distinct_b, columns = _distinct(b)
        owners_a, ancestors_a = _stacked_ancestors(distinct_a)
        owners_b, ancestors_b = _stacked_ancestors(distinct_b)
        in_a, in_b = _equal_pairs(ancestors_a["synset"], ancestors_b["synset"])
        meeting = Meeting(
            distance=ancestors_a["distance"][in_a] + ancestors_b["distance"][in_b],
            depth=ancestors_a["depth"][in_a],
            shared=ancestors_a["information"][in_a],
            total=ancestors_a["sense_information"][in_a] + ancestors_b["sense_information"][in_b],
        )
        values = np.zeros((len(distinct_a), len(distinct_b)))
        np.maximum.at(values, (owners_a[in_a], owners_b[in_b]), self.formula(meeting).astype(float))
        return values.clip(0, 1, out=values)[rows][:, columns]


def senses(word: Word) -> Senses:
    return _senses(word.lemma, word.lower, wordnet_pos(word.pos))


@lru_cache(maxsize=20_000)
def _senses(lemma: str, form: str, pos: str) -> Senses:
    if not pos:
        return ()
    lookup = wordnet().lookup
    # Taggers err, so a word that WordNet lacks under its tag is looked up under all.
    return tuple(lookup(lemma, pos) or lookup(form, pos) or lookup(lemma) or lookup(form))


@lru_cache(maxsize=20_000)
def _ancestors(synsets: Senses) -> np.ndarray:
    """Return an `_ANCESTOR` record for every ancestor of a word's senses."""
    net = wordnet()
    records: dict[int, tuple[int, float, float, float, float]] = {}
    for synset in synsets:
        pos = net.pos(synset)
        distances = net.ancestors(synset)
        if pos == "v":
            distances[_VERB_ROOT] = max(distances.values()) + 1
        for ancestor, distance in distances.items():
            information = 0.0 if ancestor == _VERB_ROOT else net.information[ancestor]
            nearest, least = records[ancestor][-2:] if ancestor in records else (np.inf, np.inf)
            nearest = min(nearest, distance)
            least = min(least, net.information[synset])
            records[ancestor] = (ancestor, DEPTH[pos], information, nearest, least)
    return np.array(list(records.values()), _ANCESTOR)


def _stacked_ancestors(words: Sequence[Senses]) -> tuple[np.ndarray, np.ndarray]:
    """Return the index of the word that each ancestor belongs to, and all the ancestors."""
    tables = [_ancestors(synsets) for synsets in words]
    owners = np.repeat(np.arange(len(tables)), [len(table) for table in tables])
    # np.concatenate is slow on records, and refuses an empty list.
    return owners, np.frombuffer(b"".join(table.tobytes() for table in tables), _ANCESTOR)


def _distinct(words: Sequence[Senses]) -> tuple[list[Senses], list[int]]:
    """Return the distinct sets of senses, and the index of each word's set among them."""
    numbers: dict[Senses, int] = {}
    indices = [numbers.setdefault(synsets, len(numbers)) for synsets in words]
    return list(numbers), indices


def _equal_pairs(a: np.ndarray, b: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Return the indices in A and in B of every pair of equal values."""
    order = np.argsort(b)
    sorted_b = b[order]
    # Each value of A equals one run of the sorted B, which may be empty.
    run_starts = np.searchsorted(sorted_b, a, "left")
    run_lengths = np.searchsorted(sorted_b, a, "right") - run_starts
    in_a = np.repeat(np.arange(len(a)), run_lengths)
    pairs_before = np.cumsum(run_lengths) - run_lengths
    places_in_run = np.arange(len(in_a)) - pairs_before[in_a]
    return in_a, order[run_starts[in_a] + places_in_run]


def _leacock_chodorow(meeting: Meeting) -> np.ndarray:
    """Return −log((distance + 1) / 2·depth), over its maximum for that part of speech."""
    return 1 - np.log(meeting.distance + 1) / np.log(2 * meeting.depth)


def _lin(meeting: Meeting) -> np.ndarray:
    """Return 2·shared / total. Adjectives and adverbs have no counts, so a common sense gives 1."""
    ratio = 2 * meeting.shared / np.maximum(meeting.total, 1e-9)
    return np.where(meeting.distance == 0, 1, ratio)


def _resnik(meeting: Meeting) -> np.ndarray:
    """Return the shared information, over the most that any concept has.

    Without counts, a common sense gives 1, as in Lin's measure.
    """
    shared = meeting.shared / wordnet().most_information
    return np.where((meeting.distance == 0) & (meeting.total == 0), 1, shared)


def _jiang_conrath(meeting: Meeting) -> np.ndarray:
    """Return 1 / (1 + total − 2·shared). The added 1 keeps it finite for a common sense."""
    return 1 / (1 + np.maximum(meeting.total - 2 * meeting.shared, 0))


LEACOCK_CHODOROW = TaxonomyMeasure(_leacock_chodorow)
LIN = TaxonomyMeasure(_lin)
RESNIK = TaxonomyMeasure(_resnik)
JIANG_CONRATH = TaxonomyMeasure(_jiang_conrath)
BY_NAME = {
    "leacock-chodorow": LEACOCK_CHODOROW,
    "lin": LIN,
    "resnik": RESNIK,
    "jiang-conrath": JIANG_CONRATH,
}
