"""Keeps a learner from extrapolating far beyond the features that it was trained on.

A feature that barely varied in training gets a steep slope, so that an ordinary value of it would
outweigh all the others by thousands.
"""

import numpy as np

_MARGIN = 1.0
"""How far a feature still counts beyond its training range, in lengths of that range. Chosen."""


def range_of(features: np.ndarray) -> np.ndarray:
    """Return two rows: each feature's lowest value, and its highest."""
    return np.array([features.min(axis=0), features.max(axis=0)])


def kept_near(features: np.ndarray, trained_range: np.ndarray | None) -> np.ndarray:
    """Return the features clipped to their training range and its margin, if that is known."""
    if trained_range is None:
        return features
    lowest, highest = trained_range
    margin = _MARGIN * (highest - lowest)
    return features.clip(lowest - margin, highest + margin)


def is_far_outside(features: np.ndarray, trained_range: np.ndarray | None) -> np.ndarray:
    """Return which rows have a feature clipped. One that was constant has no weight to lose."""
    if trained_range is None:
        return np.zeros(len(features), bool)
    lowest, highest = trained_range
    is_clipped = ~np.isclose(features, kept_near(features, trained_range))
    return (is_clipped & ~np.isclose(lowest, highest)).any(axis=1)
