"""Splits the contribution of the sentence cosines over the words, exactly.

A text's mean vector is a sum over its words, and so is its cosine with the other text. Each word is
compared with what it would supply at the neutral cosine, where the feature's shape is 0.
"""

import numpy as np

from semsim.pipeline.aligned_pair import AlignedPair
from semsim.pipeline.scoring.models.learners.additive import AdditiveRegressor
from semsim.pipeline.scoring.models.model import Model


def word_effects(model: Model, pair: AlignedPair) -> tuple[np.ndarray, np.ndarray] | None:
    """Return what each word of A and of B adds or costs; None if the model has no such cosine."""
    predictor = model.predictor
    names = [name for name in model.measures if name in ("sentence_cosine", "tuned_cosine")]
    if not names or not isinstance(predictor, AdditiveRegressor):
        return None

    effects_a = np.zeros(len(pair.a.words))
    effects_b = np.zeros(len(pair.b.words))
    for name in names:
        column = model.measures.index(name)
        knots, heights = predictor.knots[column], predictor.heights[column]
        a, b = _shares_of_unit_vectors(pair, is_tuned=name == "tuned_cosine")
        whole_a, whole_b = a.sum(axis=0), b.sum(axis=0)
        cosine = whole_a @ whole_b
        neutral = np.interp(0, heights, knots)
        if abs(cosine - neutral) > 1e-9:
            slope = np.interp(cosine, knots, heights) / (cosine - neutral)
            effects_a += slope / 2 * a @ (whole_b - neutral * whole_a)
            effects_b += slope / 2 * b @ (whole_a - neutral * whole_b)
    return effects_a, effects_b


def _shares_of_unit_vectors(pair: AlignedPair, is_tuned: bool) -> list[np.ndarray]:
    """Return for each text a row for each word. A text's rows add up to a vector of length 1."""
    matrices = []
    for encoding in pair.encodings:
        shares = encoding.shares.astype(float)
        if is_tuned:
            shares = shares @ pair.statistics["sentence-map"]["matrix"]
        matrices.append(shares / np.linalg.norm(shares.sum(axis=0)))
    return matrices
