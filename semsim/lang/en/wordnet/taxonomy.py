"""Word similarity over WordNet's hierarchy, for the best pair of senses of one part of speech."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from semsim.core.text import Word
from semsim.core.vectors import same_keys
from semsim.lang.en.wordnet.database import wordnet, wordnet_pos

DEPTH = {"n": 19, "v": 13, "a": 1, "r": 1}
"""Of each hierarchy, as NLTK counts it: verbs get a common root above their many tops."""

_VERB_ROOT = -1
_ANCESTOR = np.dtype(
    [("synset", "i4"), ("depth", "f4"), ("shared", "f4"), ("distance", "f4"), ("own", "f4")]
)


class Meeting(NamedTuple):
    """Common ancestors of pairs of words, one in each array position."""

    distance: np.ndarray
    """Edges from one word up to the ancestor and down to the other."""
    depth: np.ndarray
    shared: np.ndarray
    """Information content of the ancestor."""
    own: np.ndarray
    """Summed information content of the two senses."""


def senses(word: Word) -> tuple[int, ...]:
    return _senses(word.lemma, word.lower, wordnet_pos(word.pos))


@lru_cache(maxsize=20_000)
def _senses(lemma: str, form: str, pos: str) -> tuple[int, ...]:
    if not pos:
        return ()
    lookup = wordnet().lookup
    # Taggers err, so a word that WordNet lacks under its tag is looked up under all.
    return tuple(lookup(lemma, pos) or lookup(form, pos) or lookup(lemma) or lookup(form))


@lru_cache(maxsize=20_000)
def _ancestors(synsets: tuple[int, ...]) -> np.ndarray:
    """Every ancestor of the senses, with the nearest and the least informative sense below it."""
    net = wordnet()
    rows: dict[int, tuple[int, float, float, float, float]] = {}
    for synset in synsets:
        distances, pos = net.ancestors(synset), net.pos(synset)
        if pos == "v":
            distances[_VERB_ROOT] = max(distances.values()) + 1
        for ancestor, distance in distances.items():
            shared = 0.0 if ancestor == _VERB_ROOT else net.information[ancestor]
            *_, nearest, least = rows.get(ancestor, (np.inf, np.inf))
            own = min(least, net.information[synset])
            rows[ancestor] = (ancestor, DEPTH[pos], shared, min(nearest, distance), own)
    return np.array(list(rows.values()), _ANCESTOR)


def _stack(entries: Sequence[tuple[int, ...]]) -> tuple[np.ndarray, np.ndarray]:
    tables = [_ancestors(entry) for entry in entries]
    owners = np.repeat(np.arange(len(tables)), [len(table) for table in tables])
    return owners, np.frombuffer(b"".join(table.tobytes() for table in tables), _ANCESTOR)


def _distinct(entries: Sequence[tuple[int, ...]]) -> tuple[list[tuple[int, ...]], list[int]]:
    numbers: dict[tuple[int, ...], int] = {}
    places = [numbers.setdefault(entry, len(numbers)) for entry in entries]
    return list(numbers), places


@dataclass(frozen=True)
class TaxonomyMeasure:
    formula: Callable[[Meeting], np.ndarray]

    def known(self, words: Sequence[Word]) -> np.ndarray:
        return np.array([bool(senses(word)) for word in words])

    def key(self, word: Word) -> str:
        return word.lemma

    def matrix(self, a: Sequence[Word], b: Sequence[Word]) -> np.ndarray:
        """Values from 0 to 1: 0 without a path, and 1 for identical lemmas, known or not."""
        values = self.between([senses(word) for word in a], [senses(word) for word in b])
        values[same_keys([word.lemma for word in a], [word.lemma for word in b])] = 1
        return values

    def between(self, a: Sequence[tuple[int, ...]], b: Sequence[tuple[int, ...]]) -> np.ndarray:
        """The measure for each pair of sets of senses, by a join on their ancestors."""
        (a, rows), (b, columns) = _distinct(a), _distinct(b)
        (owners_a, left), (owners_b, right) = _stack(a), _stack(b)
        order = np.argsort(right["synset"])
        first = np.searchsorted(right["synset"][order], left["synset"], "left")
        counts = np.searchsorted(right["synset"][order], left["synset"], "right") - first
        i = np.repeat(np.arange(len(left)), counts)
        j = order[np.arange(len(i)) - np.repeat(np.cumsum(counts) - counts - first, counts)]
        meeting = Meeting(
            distance=left["distance"][i] + right["distance"][j],
            depth=left["depth"][i],
            shared=left["shared"][i],
            own=left["own"][i] + right["own"][j],
        )
        values = np.zeros((len(a), len(b)))
        np.maximum.at(values, (owners_a[i], owners_b[j]), self.formula(meeting).astype(float))
        return values.clip(0, 1, out=values)[rows][:, columns]


def _leacock_chodorow(meeting: Meeting) -> np.ndarray:
    """−log((distance + 1) / 2·depth), over its maximum for that part of speech."""
    return 1 - np.log(meeting.distance + 1) / np.log(2 * meeting.depth)


def _lin(meeting: Meeting) -> np.ndarray:
    """2·shared / own. Adjectives and adverbs have no counts: 1 for a common sense."""
    ratio = 2 * meeting.shared / np.maximum(meeting.own, 1e-9)
    return np.where(meeting.distance == 0, 1, ratio)


def _resnik(meeting: Meeting) -> np.ndarray:
    """The shared information, over the most that any concept has. Without counts, as in Lin."""
    shared = meeting.shared / wordnet().most_information
    return np.where((meeting.distance == 0) & (meeting.own == 0), 1, shared)


def _jiang_conrath(meeting: Meeting) -> np.ndarray:
    """1 / (1 + own − 2·shared): the added 1 keeps it finite for a common sense."""
    return 1 / (1 + np.maximum(meeting.own - 2 * meeting.shared, 0))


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
