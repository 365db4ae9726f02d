"""Inverse document frequencies. Terms are kept as checksums, so a model holds none of its texts."""

import zlib
from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np

from semsim.core.text import Text
from semsim.pipeline.aligned_pair import AlignedPair

UNSEEN = "In no two training texts, so they count as seen once"
"""The label of a working's note on the terms that `unseen` returns."""


def checksums(terms: Iterable[str]) -> np.ndarray:
    return np.array([zlib.crc32(term.encode()) for term in terms], np.uint32)


def distinct_texts(pairs: Iterable[AlignedPair]) -> list[Text]:
    return list({text.string: text for pair in pairs for text in (pair.a, pair.b)}.values())


def count_documents(documents: Iterable[np.ndarray]) -> dict[str, Any]:
    """Return the sorted terms, how many documents have each, and the number of documents."""
    sets = [np.unique(document) for document in documents]
    terms, counts = np.unique(np.concatenate(sets), return_counts=True)
    repeated = counts > 1  # an unseen term counts as seen once, so those need no storing
    return {
        "terms": terms[repeated],
        "counts": counts[repeated].astype(np.uint32),
        "total": len(sets),
    }


def find(table: np.ndarray, terms: np.ndarray) -> np.ndarray:
    """Return the place of each term in a sorted table, or -1 where it is not there."""
    if not len(table):
        return np.full(len(terms), -1)
    places = np.searchsorted(table, terms).clip(max=len(table) - 1)
    return np.where(table[places] == terms, places, -1)


def unseen(frequencies: Mapping[str, Any], terms: Iterable[str]) -> list[str]:
    """Return the distinct terms for which no frequency is stored."""
    distinct = list(dict.fromkeys(terms))
    places = find(frequencies["terms"], checksums(distinct))
    return [term for term, place in zip(distinct, places, strict=True) if place < 0]


def idf(frequencies: Mapping[str, Any], terms: np.ndarray) -> np.ndarray:
    """Return the inverse document frequency of each term, given as a checksum."""
    places = find(frequencies["terms"], terms)
    is_stored = places >= 0
    counts = np.ones(len(terms))
    counts[is_stored] = frequencies["counts"][places[is_stored]]
    return np.log10((frequencies["total"] + 1) / counts)
