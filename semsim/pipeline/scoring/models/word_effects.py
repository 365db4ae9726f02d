"""Splits the contribution of the sentence cosines over the words, exactly.

A text's mean vector is a sum over its words, and so is its cosine with the other text. Each word is
compared with what it would supply at the neutral cosine, where the feature's shape is 0.
"""

import numpy as np

from semsim.pipeline.aligned_pair import AlignedPair
from semsim.pipeline.scoring.models.learners.additive import AdditiveRegressor
from semsim.pipeline.scoring.models.model import Model


def word_effects(model: Model, pair: AlignedPair) -> tuple[np.ndarray, np.ndarray] | None:
    """For A and for B, what each word adds or costs; None if the model has no such cosine."""
    predictor = model.predictor
    names = [name for name in model.measures if name in ("sentence_cosine", "tuned_cosine")]
    if not names or not isinstance(predictor, AdditiveRegressor):
        return None
    effects = np.zeros(len(pair.a.words)), np.zeros(len(pair.b.words))
    for name in names:
        column = model.measures.index(name)
        knots, heights = predictor.knots[column], predictor.heights[column]
        vectors = [encoding.shares.astype(float) for encoding in pair.encodings]
        if name == "tuned_cosine":
            vectors = [own @ pair.statistics["sentence-map"]["matrix"] for own in vectors]
        a, b = (own / np.linalg.norm(own.sum(axis=0)) for own in vectors)
        cosine, neutral = a.sum(axis=0) @ b.sum(axis=0), np.interp(0, heights, knots)
        if abs(cosine - neutral) > 1e-9:
            slope = np.interp(cosine, knots, heights) / (cosine - neutral)
            for effect, own, other in zip(effects, (a, b), (b, a), strict=True):
                effect += slope / 2 * own @ (other.sum(axis=0) - neutral * own.sum(axis=0))
    return effects
