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

_WINDOW = 4
_MOST_TYPES, _MOST_CELLS, _CELLS_PER_FLUSH = 2_000_000, 60_000_000, 2_000_000

Contexts = tuple[list[str], np.ndarray]
"""A text's terms, and the pairs of their positions that occur together."""


def _window(text: Text) -> Contexts:
    sentences = np.array([word.sentence for word in text.tokens])
    starts = [np.flatnonzero(sentences[:-d] == sentences[d:]) for d in range(1, _WINDOW + 1)]
    pairs = np.vstack([np.column_stack([s, s + d]) for d, s in enumerate(starts, 1)])
    return [tagged_lemma(word) for word in text.tokens], pairs


def _dependencies(text: Text) -> Contexts:
    pairs = [(word.position, word.head) for word in text.tokens if word.head != word.position]
    return [word.lower for word in text.words], np.array(pairs, int).reshape(-1, 2)


@dataclass(frozen=True)
class VectorModelSpec:
    unit: str
    contexts: Callable[[Text], Contexts]
    targets: int
    features: int
    is_feature: Callable[[str], bool]


DESIGNS = {
    "window": VectorModelSpec(
        TAGGED_LEMMAS, _window, 150_000, 30_000, lambda term: term[-1] in "NVJR"
    ),
    "dependency": VectorModelSpec(FORMS, _dependencies, 250_000, 50_000, lambda term: True),
}


def build_vectors(
    batches: Iterable[list[Text]], design: VectorModelSpec, dimensions: int = 1000, fewest: int = 3
) -> StoredVectors:
    from sklearn.preprocessing import normalize
    from sklearn.utils.extmath import randomized_svd

    if dimensions < 1:
        raise InputError("A vector needs at least one dimension.")
    with tempfile.TemporaryFile() as spool:
        frequencies: Counter[str] = Counter()
        spooled_batches = 0
        for batch in batches:
            contexts = [design.contexts(text) for text in batch]
            frequencies.update(term for terms, _ in contexts for term in terms)
            if len(frequencies) > _MOST_TYPES:
                frequencies = Counter(dict(frequencies.most_common(_MOST_TYPES // 2)))
            pickle.dump(contexts, spool)
            spooled_batches += 1
        targets = [term for term, n in frequencies.most_common(design.targets) if n >= fewest]
        features = [k for k, term in enumerate(targets) if design.is_feature(term)]
        if len(features) < 10:
            raise InputError(
                f"The corpus has only {len(features)} words that occur {fewest} times or more. "
                "Give it more text; useful vectors take millions of words."
            )
        spool.seek(0)
        spooled = (contexts for _ in range(spooled_batches) for contexts in pickle.load(spool))
        counts = count_contexts(spooled, targets)[:, features[: design.features]]
    scores = log_likelihood(counts)
    scores.data = np.log1p(scores.data)
    rank = min(dimensions, *scores.shape)
    left, strengths, _ = randomized_svd(normalize(scores), rank, n_iter=2, random_state=0)
    return StoredVectors(targets, left * strengths, design.unit)


def parse_in_batches(passages: Iterable[str]) -> Iterator[list[Text]]:
    for batch in chunks(filter(str.strip, passages), 16):
        yield English().parser().parse(batch, entities=False)


def count_contexts(texts: Iterable[Contexts], targets: list[str]) -> sparse.csr_array:
    """The symmetric co-occurrence matrix of the target words."""
    numbers, shape = {term: k for k, term in enumerate(targets)}, (len(targets), len(targets))
    counts, waiting, size = sparse.csr_array(shape), [np.zeros((0, 2), np.int32)], 0

    def flush() -> sparse.csr_array:
        rows, columns = np.vstack(waiting).T
        del waiting[1:]
        total = counts + sparse.csr_array((np.ones(len(rows)), (rows, columns)), shape)
        if total.nnz > _MOST_CELLS:  # the rarest pairs make room
            total.data[total.data <= np.quantile(total.data, 0.25)] = 0
            total.eliminate_zeros()
        return total

    for terms, positions in texts:
        pairs = np.array([numbers.get(term, -1) for term in terms], np.int32)[positions]
        waiting.append(pairs[(pairs >= 0).all(axis=1)])
        size += len(pairs)
        if size > _CELLS_PER_FLUSH:
            counts, size = flush(), 0
    counts = flush()
    return counts + counts.T


def log_likelihood(counts: sparse.csr_array) -> sparse.csr_array:
    """The simple log-likelihood 2·(O·log(O/E) − (O − E)), where O exceeds E, and else 0."""
    cells = counts.tocoo()
    observed = cells.data
    expected = counts.sum(axis=1)[cells.row] * counts.sum(axis=0)[cells.col] / observed.sum()
    scores = 2 * (xlogy(observed, observed / expected) - (observed - expected))
    kept = observed > expected
    values = scores[kept].astype(np.float32)
    return sparse.csr_array((values, (cells.row[kept], cells.col[kept])), counts.shape)
