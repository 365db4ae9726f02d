"""The points that a passage loses, and each word's share of them."""

from typing import NamedTuple

import numpy as np

from semsim.core.difference import PROVEN, TOP_SCORE, Detection

_LEAST_MASS_OF_A_CERTAIN_CHANGE = 0.7
_FOCUS = 0.8
"""A change casts some doubt on the words around it, so the likelier words take more blame."""


class CostCurve(NamedTuple):
    """The same changes cost more between texts that are far apart."""

    saturation: float = 1.0
    floor: float = 0.25
    cosine_weight: float = 0.5
    cosine_power: float = 1.0
    distance_weight: float = 0.5

    def points_lost(self, mass: float, cosine: float, distance: float) -> float:
        """`cosine` is that of the sentence vectors, and `distance` the cross-encoder's."""
        apart = self.cosine_weight * max(1 - cosine, 0) ** self.cosine_power
        apart += self.floor + self.distance_weight * distance
        return TOP_SCORE * min(float(1 - np.exp(-self.saturation * mass)) * apart, 1)


def mass(detection: Detection) -> float:
    """The sum over all words of the probability of a change times its size."""
    total = sum(own @ sizes for own, sizes in zip(*detection[1:], strict=True))
    is_certain = any(change.probability == PROVEN for change in detection.changes)
    return max(float(total), _LEAST_MASS_OF_A_CERTAIN_CHANGE * is_certain)


def blame(detection: Detection) -> tuple[np.ndarray, np.ndarray]:
    """Each word's share of the points lost."""
    a, b = (sizes * own ** (1 + _FOCUS) for own, sizes in zip(*detection[1:], strict=True))
    whole = (a.sum() + b.sum()) or 1
    return a / whole, b / whole
