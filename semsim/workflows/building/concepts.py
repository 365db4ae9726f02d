"""A concept space for Explicit Semantic Analysis, from two passes over the documents."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping

import numpy as np
from scipy import sparse

from semsim.errors import InputError
from semsim.lang.en import esa
from semsim.workflows.batch import chunks
from semsim.workflows.building.counting import add_terms

_MOST_TERMS = 300_000
"""The terms that a space keeps: those that are in the most documents."""

_DOCUMENTS_PER_BLOCK = 20_000
"""How many documents are added between two prunings, which bounds the memory."""


def build_concepts(documents: Callable[[], Iterable[Iterable[str]]]) -> esa.ConceptSpace:
    """Return the concept space of the documents. Each call of `documents` gives their lines anew.

    Each term keeps only its strongest documents as it goes, which bounds the memory.
    """
    frequencies: Counter[str] = Counter()
    total = 0
    for lines in documents():
        total += 1
        add_terms(frequencies, _term_counts(lines).keys())
    if total < 2 or not frequencies:
        raise InputError(
            f"ESA needs many documents, and found {total}. "
            "Give a folder with one file for each document, or a MediaWiki XML dump."
        )
    kept = dict(frequencies.most_common(_MOST_TERMS))
    row_of = {term: row for row, term in enumerate(kept)}
    idf = esa.inverse_frequency(np.array(list(kept.values())), total)

    weights = sparse.csr_array((len(row_of), 0), dtype=np.float32)
    columns = (_column(lines, row_of) for lines in documents())
    for block in chunks(columns, _DOCUMENTS_PER_BLOCK):
        new_weights = esa.tf_idf(_count_matrix(block, len(row_of)), idf)
        weights = esa.prune(sparse.hstack([weights, new_weights], format="csr"))
    return esa.ConceptSpace(list(row_of), esa.rescale(weights, idf))


def _term_counts(lines: Iterable[str]) -> Counter[str]:
    return Counter(term for line in lines for term in esa.terms(line))


def _column(lines: Iterable[str], row_of: Mapping[str, int]) -> np.ndarray:
    """Return the row and the count of each of a document's terms that is kept."""
    cells = [(row_of[term], count) for term, count in _term_counts(lines).items() if term in row_of]
    return np.array(cells, np.int32).reshape(-1, 2)


def _count_matrix(columns: list[np.ndarray], terms: int) -> sparse.csc_array:
    rows, counts = np.vstack(columns).T
    starts = np.cumsum([0, *map(len, columns)], dtype=np.int32)
    return sparse.csc_array((counts, rows, starts), (terms, len(columns)))
