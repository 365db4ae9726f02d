"""The encoder's view of the whole texts, as it comes and as tuned to the training scores."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import scipy

from semsim.core.vectors import unit_rows
from semsim.pipeline.aligned_pair import AlignedPair
from semsim.pipeline.measures.formulas import cosine, noting_words
from semsim.pipeline.measures.registry import Family
from semsim.pipeline.measures.statistics import preparation, statistic
from semsim.pipeline.measures.terms import Term

FAMILY = Family("meaning", "Overall meaning")

_STIFFNESS = 20.0
"""The penalty that keeps the learnt map near the identity; chosen on STS-B dev."""


@preparation("encoder")
def _encode(pairs: Sequence[AlignedPair]) -> None:
    pairs[0].pipeline.encode([text for pair in pairs for text in (pair.a, pair.b)])


@FAMILY.measure(
    "Similar meaning overall",
    "cos(mean vector of A, mean vector of B)",
    needs=("encoder",),
    known_as="cosine of sentence embeddings",
    direction=1,
)
def sentence_cosine(pair: AlignedPair) -> Term:
    """How nearly the encoder's vectors of the two whole texts point the same way."""
    a, b = (encoding.whole for encoding in pair.encodings)
    return noting_words(cosine(a, b), pair, lambda text: text.words)


@statistic("sentence-map", learns_from_gold=True)
def _sentence_map(pairs: Sequence[AlignedPair], gold: np.ndarray) -> dict[str, Any]:
    """Return a linear map after which the cosine predicts the gold better.

    For labels, and for gold that never varies, it is the identity.
    """
    _encode(pairs)
    wholes = np.array(
        [[encoding.whole for encoding in pair.encodings] for pair in pairs], np.float32
    )
    vectors_a = unit_rows(wholes[:, 0])
    vectors_b = unit_rows(wholes[:, 1])
    identity = np.eye(vectors_a.shape[1], dtype=np.float32)
    if gold.dtype.kind in "UO" or not gold.std():
        return {"matrix": identity}

    target = ((gold - gold.mean()) / gold.std()).astype(np.float32)
    optimum = scipy.optimize.minimize(
        _loss_and_gradient,
        np.zeros(identity.size),
        args=(vectors_a, vectors_b, target),
        jac=True,
        method="L-BFGS-B",
        options={"maxiter": 20, "maxcor": 5},
    )
    return {"matrix": identity + optimum.x.reshape(identity.shape).astype(np.float32)}


def _loss_and_gradient(
    flat_change: np.ndarray, vectors_a: np.ndarray, vectors_b: np.ndarray, target: np.ndarray
) -> tuple[float, np.ndarray]:
    """Return the penalised squared error of the map identity + change, and its gradient."""
    width = vectors_a.shape[1]
    change = flat_change.reshape(width, width).astype(np.float32)
    matrix = np.eye(width, dtype=np.float32) + change
    a = vectors_a @ matrix
    b = vectors_b @ matrix
    length_a = np.linalg.norm(a, axis=1, keepdims=True)
    length_b = np.linalg.norm(b, axis=1, keepdims=True)
    a, b = a / length_a, b / length_b
    cosines = (a * b).sum(axis=1, keepdims=True)

    # The gold is curved in the cosine, so the errors are those of the best parabola.
    powers = cosines ** np.arange(3, dtype=np.float32)
    parabola = np.linalg.lstsq(powers, target, rcond=None)[0]
    errors = powers @ parabola - target
    loss = errors @ errors + _STIFFNESS * (change**2).sum()

    loss_by_cosine = 2 * errors[:, None] * (parabola[1] + 2 * parabola[2] * cosines)
    gradient = vectors_a.T @ (loss_by_cosine * (b - cosines * a) / length_a)
    gradient += vectors_b.T @ (loss_by_cosine * (a - cosines * b) / length_b)
    gradient += 2 * _STIFFNESS * change
    return float(loss), gradient.ravel().astype(float)


@FAMILY.measure(
    "Similar meaning, as the training data weighs it",
    "cos(W · mean vector of A, W · mean vector of B)",
    needs=("encoder", "sentence-map"),
    direction=1,
)
def tuned_cosine(pair: AlignedPair) -> Term:
    """The same comparison, after stretching the directions that matter to the training scores."""
    matrix = pair.statistics["sentence-map"]["matrix"]
    a, b = (encoding.whole.astype(np.float32) @ matrix for encoding in pair.encodings)
    return noting_words(cosine(a.astype(float), b.astype(float)), pair, lambda text: text.words)
