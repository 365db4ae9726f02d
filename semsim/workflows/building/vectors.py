"""SemantiKLUE's two distributional models (§2.3), from one pass of the parser over a corpus.

Memory grows with the vocabulary and the matrix, whose sizes are capped, and not with the corpus:
parsed text waits on disk between counting words and counting their contexts.
"""

import pickle
import tempfile
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

import numpy as np
from scipy import sparse
from scipy.special import xlogy

from semsim.core.text import Text
from semsim.errors import InputError
from semsim.lang.en.language import English
from semsim.pipeline.scoring.models.vector_files import (
    FORMS,
    TAGGED_LEMMAS,
    StoredVectors,
    tagged_lemma,
)
from semsim.workflows.batch import chunks
from semsim.workflows.building.counting import add_terms

_WINDOW = 4
"""How many words to either side are a word's context in the window model."""

_CONTENT_TAGS = "NVJR"
"""The first letters of the Penn tags of nouns, verbs, adjectives and adverbs."""

_FEWEST_FEATURES = 10
"""A corpus with fewer frequent words than this is refused."""

_MOST_CELLS = 60_000_000
"""The non-zero counts that are held at once. Beyond that, the rarest pairs make room."""

_PAIRS_PER_BLOCK = 2_000_000
"""How many pairs of words are collected before they are added to the sparse matrix."""

_PASSAGES_PER_BATCH = 16
"""How many passages the parser is given at once."""

Contexts = tuple[list[str], np.ndarray]
"""A text's terms, and the pairs of their positions that occur together."""


def _window(text: Text) -> Contexts:
    """Return the tagged lemmas, and each two of one sentence that are within the window."""
    sentences = np.array([word.sentence for word in text.tokens])
    pairs = []
    for distance in range(1, _WINDOW + 1):
        starts = np.flatnonzero(sentences[:-distance] == sentences[distance:])
        pairs.append(np.column_stack([starts, starts + distance]))
    return [tagged_lemma(word) for word in text.tokens], np.vstack(pairs)


def _dependencies(text: Text) -> Contexts:
    """Return the lower-case forms, and each word with its head."""
    pairs = [(word.position, word.head) for word in text.tokens if word.head != word.position]
    return [word.lower for word in text.words], np.array(pairs, int).reshape(-1, 2)


@dataclass(frozen=True)
class VectorModelSpec:
    """The design of one distributional model."""

    unit: str
    contexts: Callable[[Text], Contexts]
    targets: int
    """The most terms that get a vector."""
    features: int
    """The most terms that count as contexts."""
    is_feature: Callable[[str], bool]


DESIGNS = {
    "window": VectorModelSpec(
        unit=TAGGED_LEMMAS,
        contexts=_window,
        targets=150_000,
        features=30_000,
        is_feature=lambda term: term[-1] in _CONTENT_TAGS,
    ),
    "dependency": VectorModelSpec(
        unit=FORMS,
        contexts=_dependencies,
        targets=250_000,
        features=50_000,
        is_feature=lambda term: True,
    ),
}


def build_vectors(
    batches: Iterable[list[Text]], design: VectorModelSpec, dimensions: int = 1000, fewest: int = 3
) -> StoredVectors:
    """Return a vector for each term that occurs at least `fewest` times in the parsed texts."""
    from sklearn.preprocessing import normalize
    from sklearn.utils.extmath import randomized_svd

    if dimensions < 1:
        raise InputError("A vector needs at least one dimension.")
    targets, counts = _count_corpus(batches, design, fewest)
    scores = log_likelihood(counts)
    scores.data = np.log1p(scores.data)
    rank = min(dimensions, *scores.shape)
    left, strengths, _ = randomized_svd(normalize(scores), rank, n_iter=2, random_state=0)
    return StoredVectors(targets, left * strengths, design.unit)


def _count_corpus(
    batches: Iterable[list[Text]], design: VectorModelSpec, fewest: int
) -> tuple[list[str], sparse.csr_array]:
    """Return the target terms, and how often each occurs with each feature."""
    with tempfile.TemporaryFile() as spool:
        frequencies: Counter[str] = Counter()
        spooled_batches = 0
        for batch in batches:
            contexts = [design.contexts(text) for text in batch]
            add_terms(frequencies, (term for terms, _ in contexts for term in terms))
            pickle.dump(contexts, spool)
            spooled_batches += 1

        commonest = frequencies.most_common(design.targets)
        targets = [term for term, frequency in commonest if frequency >= fewest]
        features = [column for column, term in enumerate(targets) if design.is_feature(term)]
        if len(features) < _FEWEST_FEATURES:
            raise InputError(
                f"The corpus has only {len(features)} words that occur {fewest} times or more. "
                "Give it more text; useful vectors take millions of words."
            )

        spool.seek(0)
        spooled = (contexts for _ in range(spooled_batches) for contexts in pickle.load(spool))
        return targets, count_contexts(spooled, targets)[:, features[: design.features]]


def parse_in_batches(passages: Iterable[str]) -> Iterator[list[Text]]:
    for batch in chunks(filter(str.strip, passages), _PASSAGES_PER_BATCH):
        yield English().parser().parse(batch, entities=False)


def count_contexts(texts: Iterable[Contexts], targets: list[str]) -> sparse.csr_array:
    """Return the symmetric co-occurrence matrix of the target words."""
    row_of = {term: row for row, term in enumerate(targets)}
    counts = sparse.csr_array((len(targets), len(targets)))
    waiting = []
    pairs_seen = 0
    for terms, positions in texts:
        pairs = np.array([row_of.get(term, -1) for term in terms], np.int32)[positions]
        waiting.append(pairs[(pairs >= 0).all(axis=1)])
        pairs_seen += len(pairs)
        if pairs_seen > _PAIRS_PER_BLOCK:
            counts = _with_pairs(counts, waiting)
            waiting = []
            pairs_seen = 0
    counts = _with_pairs(counts, waiting)
    return counts + counts.T


def _with_pairs(counts: sparse.csr_array, pairs: list[np.ndarray]) -> sparse.csr_array:
    """Return the counts with 1 added for each pair of row and column."""
    no_pairs = np.zeros((0, 2), np.int32)  # NumPy cannot stack an empty list
    rows, columns = np.vstack([no_pairs, *pairs]).T
    total = counts + sparse.csr_array((np.ones(len(rows)), (rows, columns)), counts.shape)
    if total.nnz > _MOST_CELLS:
        total.data[total.data <= np.quantile(total.data, 0.25)] = 0
        total.eliminate_zeros()
    return total


def log_likelihood(counts: sparse.csr_array) -> sparse.csr_array:
    """Return the simple log-likelihood 2·(O·log(O/E) − (O − E)) where O exceeds E, and else 0."""
    cells = counts.tocoo()
    observed = cells.data
    expected = counts.sum(axis=1)[cells.row] * counts.sum(axis=0)[cells.col] / observed.sum()
    scores = 2 * (xlogy(observed, observed / expected) - (observed - expected))
    kept = observed > expected
    values = scores[kept].astype(np.float32)
    return sparse.csr_array((values, (cells.row[kept], cells.col[kept])), counts.shape)
