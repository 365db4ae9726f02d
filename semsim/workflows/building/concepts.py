"""A concept space for Explicit Semantic Analysis, from two passes over the documents."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator

import numpy as np
from scipy import sparse

from semsim.errors import InputError
from semsim.lang.en import esa
from semsim.workflows.batch import chunks

_MOST_TYPES, _MOST_TERMS, _DOCUMENTS_PER_BLOCK = 2_000_000, 300_000, 20_000


def build_concepts(documents: Callable[[], Iterable[Iterable[str]]]) -> esa.ConceptSpace:
    """Each term keeps only its strongest documents as it goes, which bounds the memory."""

    def counted() -> Iterator[Counter[str]]:
        return (Counter(t for line in lines for t in esa.terms(line)) for lines in documents())

    frequencies: Counter[str] = Counter()
    total = 0
    for counts in counted():
        total += 1
        frequencies.update(counts.keys())
        if len(frequencies) > _MOST_TYPES:
            frequencies = Counter(dict(frequencies.most_common(_MOST_TYPES // 2)))
    if total < 2 or not frequencies:
        raise InputError(
            f"ESA needs many documents, and found {total}. "
            "Give a folder with one file for each document, or a MediaWiki XML dump."
        )
    kept = dict(frequencies.most_common(_MOST_TERMS))
    rows = {term: row for row, term in enumerate(kept)}
    idf = esa.inverse_frequency(np.array(list(kept.values())), total)

    def column(counts: Counter[str]) -> np.ndarray:
        cells = [(rows[term], count) for term, count in counts.items() if term in rows]
        return np.array(cells, np.int32).reshape(-1, 2)

    weights = sparse.csr_array((len(rows), 0), dtype=np.float32)
    for block in chunks(map(column, counted()), _DOCUMENTS_PER_BLOCK):
        terms, values = np.vstack(block).T
        starts = np.cumsum([0, *map(len, block)], dtype=np.int32)
        matrix = sparse.csc_array((values, terms, starts), (len(rows), len(block)))
        weights = esa.prune(sparse.hstack([weights, esa.tf_idf(matrix, idf)], format="csr"))
    return esa.ConceptSpace(list(rows), esa.rescale(weights, idf))
