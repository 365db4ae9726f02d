"""Explicit Semantic Analysis: a text as a weighted list of the documents that use its words."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

import numpy as np
import scipy

from semsim import resources
from semsim.core.text import Word
from semsim.lang.en.wordnet.database import wordnet
from semsim.resources.archive import read_archive, write_archive
from semsim.runtime.caching import load_once

KIND = "concept space"
FORMAT = 1
"""The version of the stored format."""

GLOSS_FILE = resources.PACKAGE_DATA / "gloss_terms.npz"

CONCEPTS_PER_TERM = 300
"""Each term keeps only its strongest documents, which bounds the size of a space."""

_TOKEN = re.compile(r"[^\W_]+")


@lru_cache(maxsize=100_000)
def term(word: str) -> str:
    """Return a lower-cased word without its inflection.

    This needs no tagger, so that large corpora are indexed fast.
    """
    net = wordnet()
    base_forms = [net.base_form(word, pos) for pos in "nva"]
    return min((form for form in base_forms if form), key=len, default=word)


def terms(document: str) -> list[str]:
    return [term(word) for word in _TOKEN.findall(document.lower())]


def weigh(counts: scipy.sparse.csr_array) -> scipy.sparse.csr_array:
    """Return each term's weights in its strongest documents, from its counts in all."""
    idf = inverse_frequency(np.diff(counts.indptr), counts.shape[1])
    return rescale(prune(tf_idf(counts, idf)), idf)


def tf_idf(counts: scipy.sparse.sparray, idf: np.ndarray) -> scipy.sparse.csr_array:
    """Return the weights of terms by documents, with each document scaled to length 1."""
    weights = scipy.sparse.csr_array(counts, dtype=np.float32)
    weights.data = (1 + np.log(weights.data)) * np.repeat(idf, np.diff(weights.indptr))
    lengths = np.sqrt(np.bincount(weights.indices, weights.data**2)).astype(np.float32)
    weights.data /= lengths[weights.indices]
    return weights


def inverse_frequency(frequencies: np.ndarray, documents: int) -> np.ndarray:
    return np.log((1 + documents) / np.maximum(frequencies, 1)).astype(np.float32)


def prune(weights: scipy.sparse.csr_array) -> scipy.sparse.csr_array:
    """Keep only the strongest documents of each term, in place."""
    for row in np.flatnonzero(np.diff(weights.indptr) > CONCEPTS_PER_TERM):
        values = weights.data[weights.indptr[row] : weights.indptr[row + 1]]
        least = np.partition(values, -CONCEPTS_PER_TERM)[-CONCEPTS_PER_TERM]
        room = CONCEPTS_PER_TERM - np.count_nonzero(values > least)
        values[np.flatnonzero(values == least)[room:]] = 0  # of equals, the first are kept
        values[values < least] = 0
    weights.eliminate_zeros()
    return weights


def rescale(weights: scipy.sparse.csr_array, idf: np.ndarray) -> scipy.sparse.csr_array:
    """Make each term as long as its idf; else common terms, in more documents, would dominate."""
    lengths = np.sqrt(weights.power(2).sum(axis=1))
    weights.data *= np.repeat(idf / np.maximum(lengths, 1e-9), np.diff(weights.indptr))
    return weights


class ConceptSpace:
    """The weight of each term of a vocabulary in each document, which is called a concept."""

    def __init__(self, vocabulary: Sequence[str], weights: scipy.sparse.csr_array) -> None:
        self.rows = {entry: row for row, entry in enumerate(vocabulary)}
        self.weights = weights

    def cosine(self, a: Sequence[Word], b: Sequence[Word]) -> float | None:
        """Return the cosine of two texts, or None if one has no known word."""
        product, length_a, length_b = self.products(a, b)
        return product / (length_a * length_b) if length_a and length_b else None

    def products(self, a: Sequence[Word], b: Sequence[Word]) -> tuple[float, float, float]:
        """Return the dot product of two texts' vectors, and the length of each."""
        concepts_a, weights_a = self._vector(a)
        concepts_b, weights_b = self._vector(b)
        _, in_a, in_b = np.intersect1d(
            concepts_a, concepts_b, assume_unique=True, return_indices=True
        )
        product = float(weights_a[in_a] @ weights_b[in_b])
        return product, float(np.linalg.norm(weights_a)), float(np.linalg.norm(weights_b))

    def knows(self, word: Word) -> bool:
        return bool(self._rows_of(word))

    def _rows_of(self, word: Word) -> list[int]:
        return [self.rows[entry] for entry in terms(word.lemma) if entry in self.rows]

    def _vector(self, words: Sequence[Word]) -> tuple[np.ndarray, np.ndarray]:
        """Return the concepts of the words' terms, and the summed weight of each."""
        starts = self.weights.indptr
        rows = [row for word in words for row in self._rows_of(word)]
        spans = [slice(starts[row], starts[row + 1]) for row in rows]
        if not spans:
            spans = [slice(0)]  # np.concatenate refuses an empty list
        listed_concepts = np.concatenate([self.weights.indices[span] for span in spans])
        listed_weights = np.concatenate([self.weights.data[span] for span in spans])
        concepts, places = np.unique(listed_concepts, return_inverse=True)
        return concepts, np.bincount(places, listed_weights)

    def save(self, path: Path) -> None:
        names = ("data", "indices", "indptr", "shape")
        parts = {name: getattr(self.weights, name) for name in names}
        write_archive(path, KIND, FORMAT, {"vocabulary": list(self.rows), **parts})

    @classmethod
    def load(cls, path: Path) -> ConceptSpace:
        stored = read_archive(path, KIND, FORMAT)
        arrays = (stored["data"], stored["indices"], stored["indptr"])
        weights = scipy.sparse.csr_array(arrays, shape=tuple(stored["shape"]))
        weights.check_format(full_check=True)
        return cls(stored["vocabulary"], weights)


@load_once
def _gloss_terms() -> tuple[list[str], scipy.sparse.csr_array]:
    """Return the vocabulary of WordNet's glosses, and each term's count in each synset."""
    with np.load(GLOSS_FILE) as stored:
        synsets = stored["steps"].cumsum(dtype=np.int32)
        values = stored["counts"].astype(np.float32)
        counts = scipy.sparse.csr_array((values, synsets, stored["starts"]))
        return stored["vocabulary"].tobytes().decode().split("\n"), counts


def _from_glosses(documents: scipy.sparse.csr_array) -> ConceptSpace:
    """Return a space whose documents are groups of synsets."""
    vocabulary, counts = _gloss_terms()
    return ConceptSpace(vocabulary, weigh(counts @ documents.T))


def _each_synset() -> scipy.sparse.csr_array:
    return scipy.sparse.eye_array(len(wordnet()), dtype=np.float32, format="csr")


@load_once
def gloss_space() -> ConceptSpace:
    """Return the space in which each synset's gloss is a document."""
    return _from_glosses(_each_synset())


@load_once
def article_space() -> ConceptSpace:
    """Return a space like an encyclopedia, with each concept and the concepts around it."""
    net = wordnet()
    above = net.hypernyms.matrix(len(net))
    similar = net.similar.matrix(len(net))
    derived = net.derived.matrix(len(net))
    return _from_glosses(2 * _each_synset() + above + above.T + similar + derived)


@load_once
def entry_space() -> ConceptSpace:
    """Return a space like a dictionary, with each headword and all its senses."""
    return _from_glosses(wordnet().entries.matrix(len(wordnet())))
