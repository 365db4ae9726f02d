"""WordNet 3.0, read from the arrays in the package. A synset is its row number."""

from __future__ import annotations

import numpy as np
import scipy

from semsim import resources
from semsim.runtime.caching import cached_property, load_once

PARTS_OF_SPEECH = "nvar"
"""WordNet's letters for nouns, verbs, adjectives and adverbs."""

FILE = resources.PACKAGE_DATA / "wordnet.npz"

_WORDNET_POS = {"NOUN": "n", "PROPN": "n", "NUM": "n", "VERB": "v", "ADJ": "a", "ADV": "r"}
_ENDINGS = {
    "n": "s: ses:s ves:f xes:x zes:z ches:ch shes:sh men:man ies:y",
    "v": "s: ies:y es:e es: ed:e ed: ing:e ing:",
    "a": "er: est: er:e est:e",
    "r": "",
}
"""The rules of WordNet's morphy: an ending, a colon, and what the base form has in its place."""


def wordnet_pos(universal: str) -> str:
    """Return WordNet's letter for a universal part of speech. It is empty for function words."""
    return _WORDNET_POS.get(universal, "")


def _array(name: str) -> np.ndarray:
    with np.load(FILE) as arrays:
        return arrays[name]


def _lines(name: str) -> list[str]:
    return _array(name).tobytes().decode().split("\n")


class _Ragged:
    """Rows of synsets that differ in length, stored end to end in one array."""

    def __init__(self, name: str) -> None:
        self.values = _array(name)
        self.starts = np.concatenate([[0], np.cumsum(_array(f"{name}_lengths"), dtype=np.int64)])

    def span(self, row: int) -> slice:
        return slice(self.starts[row], self.starts[row + 1])

    def __getitem__(self, row: int) -> list[int]:
        return self.values[self.span(row)].tolist()

    def matrix(self, width: int) -> scipy.sparse.csr_array:
        """Return a matrix with a 1 in each row for each of its synsets."""
        arrays = (np.ones(len(self.values), np.float32), self.values, self.starts.astype(np.int32))
        return scipy.sparse.csr_array(arrays, shape=(len(self.starts) - 1, width))


class WordNet:
    """The synsets, their relations, and the entries, which are written as in `bank#n`."""

    def __init__(self) -> None:
        self.information = _array("information")
        self.most_information = float(self.information.max())
        self.hypernyms = _Ragged("hypernyms")
        self.similar = _Ragged("similar")
        self.derived = _Ragged("derived")
        self._pos = _array("pos")
        self.entries = _Ragged("senses")
        self._rows = {entry: row for row, entry in enumerate(_lines("entries"))}

    def __len__(self) -> int:
        return len(self._pos)

    def pos(self, synset: int) -> str:
        return PARTS_OF_SPEECH[self._pos[synset]]

    def senses(self, lemma: str, pos: str) -> list[int]:
        """Return the synsets of a base form, commonest first."""
        row = self._rows.get(f"{lemma}#{pos}")
        return [] if row is None else self.entries[row]

    def sense_counts(self, lemma: str, pos: str) -> list[int]:
        """Return how often each sense is tagged in SemCor."""
        row = self._rows.get(f"{lemma}#{pos}")
        return [] if row is None else self._sense_counts[self.entries.span(row)].tolist()

    def sense_keys(self, lemma: str, pos: str) -> list[str]:
        row = self._rows.get(f"{lemma}#{pos}")
        if row is None:
            return []
        return [f"{lemma}%{key}" for key in self._sense_keys[self.entries.span(row)]]

    def base_form(self, word: str, pos: str) -> str | None:
        """Return the word if WordNet lists it, or else its listed form without an inflection."""
        if f"{word}#{pos}" in self._rows:
            return word
        candidates = self._exceptions.get(f"{word}#{pos}")
        if candidates is None:
            rules = (rule.split(":") for rule in _ENDINGS[pos].split())
            candidates = [word.removesuffix(old) + new for old, new in rules if word.endswith(old)]
        return next((base for base in candidates if f"{base}#{pos}" in self._rows), None)

    def irregular_forms(self, lemma: str, pos: str) -> list[str]:
        entries = (entry.split("#") for entry, bases in self._exceptions.items() if lemma in bases)
        return [form for form, form_pos in entries if form_pos == pos]

    def lookup(self, word: str, parts: str = PARTS_OF_SPEECH) -> list[int]:
        """Return the synsets of a word, inflected or not."""
        synsets = []
        for pos in parts:
            if base := self.base_form(word, pos):
                synsets += self.senses(base, pos)
        return synsets

    def commonest_senses(self, word: str, count: int) -> list[int]:
        """Return up to so many of the word's synsets in each part of speech."""
        return [synset for pos in PARTS_OF_SPEECH for synset in self.lookup(word, pos)[:count]]

    def is_common(self, word: str) -> bool:
        """Return whether the word has a sense in lower case, and so is more than a name."""
        bases = {self.base_form(word, pos) for pos in PARTS_OF_SPEECH}
        return any(not bases.isdisjoint(self.lemmas(synset)) for synset in self.lookup(word))

    def ancestors(self, synset: int) -> dict[int, int]:
        """Return the synset and all above it, each with its shortest distance."""
        return {ancestor: len(way) - 1 for ancestor, way in self.ways_up(synset).items()}

    def ways_up(self, synset: int) -> dict[int, list[int]]:
        """Return the shortest way from the synset to itself and to each synset above it."""
        ways = {synset: [synset]}
        queue = [synset]
        for current in queue:  # breadth first: the queue grows as it is read
            for parent in self.hypernyms[current]:
                if parent not in ways:
                    ways[parent] = [*ways[current], parent]
                    queue.append(parent)
        return ways

    def hyponyms(self, synset: int) -> list[int]:
        places = np.flatnonzero(self.hypernyms.values == synset)
        return (np.searchsorted(self.hypernyms.starts, places, "right") - 1).tolist()

    def lemmas(self, synset: int) -> list[str]:
        return [lemma.replace("_", " ") for lemma in self._lemmas[synset].split()]

    def definition(self, synset: int) -> str:
        return self._glosses[synset].partition("|")[0]

    def examples(self, synset: int) -> list[str]:
        return self._glosses[synset].split("|")[1:]

    @cached_property
    def antonyms(self) -> list[tuple[str, str, int, int]]:
        """Pairs of opposite lemmas, with the synset of each."""
        rows = (line.split() for line in _lines("antonyms"))
        return [(a, b, int(first), int(second)) for a, b, first, second in rows]

    @cached_property
    def _exceptions(self) -> dict[str, list[str]]:
        """The base forms of each irregular entry."""
        return {entry: bases for entry, *bases in map(str.split, _lines("exceptions"))}

    @cached_property
    def _lemmas(self) -> list[str]:
        return _lines("lemmas")

    @cached_property
    def _glosses(self) -> list[str]:
        return _lines("glosses")

    @cached_property
    def _sense_keys(self) -> list[str]:
        return _lines("sense_keys")

    @cached_property
    def _sense_counts(self) -> np.ndarray:
        return _array("sense_counts")


@load_once
def wordnet() -> WordNet:
    return WordNet()
