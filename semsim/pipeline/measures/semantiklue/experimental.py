"""SemantiKLUE's two experimental features (§2.6), from a latent space of the training texts."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from itertools import compress
from typing import Any

import numpy as np
import scipy

from semsim.core.text import Text
from semsim.core.vectors import unit_rows
from semsim.pipeline.aligned_pair import AlignedPair
from semsim.pipeline.measures.formulas import cosine_in_steps, forms, noting_words
from semsim.pipeline.measures.idf import checksums, count_documents, distinct_texts, find, idf
from semsim.pipeline.measures.registry import SEMANTIKLUE, Family
from semsim.pipeline.measures.statistics import statistic
from semsim.pipeline.measures.terms import Fact, Shortcut, Term, logarithm
from semsim.runtime.caching import remembered

FAMILY = Family("experimental", "Topics of the training texts", SEMANTIKLUE)

_DIMENSIONS = 100
"""The most dimensions that the latent space has; see docs/replication.md."""

_MOST_NEIGHBOURS = 20_000
"""The most training texts that a model keeps the places of, which bounds its file."""

_ROUNDING_ERROR = 1e-5
"""Cosines in single precision that differ by less than this count as equal."""

_latent_measure = partial(
    FAMILY.measure,
    needs=("latent-space",),
    stands_in_for="a commercial clustering tool",
    known_as="latent semantic analysis (LSA, LSI)",
)


def _lemmas(text: Text) -> np.ndarray:
    return checksums(word.lemma for word in text.nodes)


@statistic("latent-space")
def _latent_space(pairs: Sequence[AlignedPair], gold: np.ndarray) -> dict[str, Any]:
    """Return the training texts' terms, a vector for each, and the places of a sample of texts."""
    documents = [_lemmas(text) for text in distinct_texts(pairs)]
    frequencies = count_documents(documents)
    vectors = _term_vectors(documents, frequencies)
    space = {"terms": frequencies["terms"], "vectors": vectors.astype(np.float32)}
    sample = documents[:: len(documents) // _MOST_NEIGHBOURS + 1]
    space["texts"] = np.array([_project(space, document) for document in sample])
    return space


def _term_vectors(documents: Sequence[np.ndarray], frequencies: Mapping[str, Any]) -> np.ndarray:
    """Return a vector for each term, from a truncated SVD of the documents' tf-idf matrix."""
    from sklearn.preprocessing import normalize
    from sklearn.utils.extmath import randomized_svd

    terms = frequencies["terms"]
    if not len(terms):
        return np.zeros((0, 1))
    rows = np.repeat(np.arange(len(documents)), [len(document) for document in documents])
    columns = find(terms, np.concatenate(documents))
    is_known = columns >= 0
    rows, columns = rows[is_known], columns[is_known]

    weights = idf(frequencies, terms)
    shape = (len(documents), len(terms))
    tf_idf = scipy.sparse.csr_array((weights[columns], (rows, columns)), shape)
    _, _, axes = randomized_svd(normalize(tf_idf), min(_DIMENSIONS, *shape), random_state=0)
    return axes.T * weights[:, None]


def _project(space: Mapping[str, Any], lemmas: np.ndarray) -> np.ndarray:
    """Return a text's place in the latent space, as a unit vector."""
    places = find(space["terms"], lemmas)
    return unit_rows(space["vectors"][places[places >= 0]].sum(axis=0))


@remembered
def _places(pair: AlignedPair) -> np.ndarray:
    """Return the places of A and of B in the latent space, as two rows."""
    space = pair.statistics["latent-space"]
    return np.array([_project(space, _lemmas(text)) for text in (pair.a, pair.b)])


@_latent_measure("Closeness among the training topics", "cosine after latent semantic indexing")
def latent_cosine(pair: AlignedPair) -> Term:
    """How close the texts lie in a space of topics learnt from the training texts."""
    a, b = _places(pair)
    return _noting_terms(Shortcut(float(a @ b), lambda: cosine_in_steps(a, b)), pair)


def _noting_terms(term: Term, pair: AlignedPair) -> Term:
    def unknown() -> Iterator[str]:
        for text in (pair.a, pair.b):
            places = find(pair.statistics["latent-space"]["terms"], _lemmas(text))
            yield from forms(compress(text.nodes, places < 0))

    term = noting_words(term, pair, lambda text: text.nodes)
    return term.noting("In no two training texts, so they add nothing", unknown)


@_latent_measure(
    "Rank as each other's neighbour",
    "log of the mean of B's rank among A's neighbours and A's among B's",
)
def neighbour_rank(pair: AlignedPair) -> Term:
    """How many training texts are closer to each text than the other text is, on a log scale."""
    cosines = pair.statistics["latent-space"]["texts"] @ _places(pair).T
    # A training text is not its own neighbour, or training and new pairs would differ.
    is_itself = cosines >= 1 - _ROUNDING_ERROR
    closer = (cosines > latent_cosine(pair).value + _ROUNDING_ERROR) & ~is_itself
    to_a = Fact(closer[:, 0].sum(), f"Of {len(closer):,} training texts, closer to A than B is")
    to_b = Fact(closer[:, 1].sum(), "Closer to B than A is")
    return _noting_terms(logarithm(1 + (to_a + to_b) / 2), pair)
