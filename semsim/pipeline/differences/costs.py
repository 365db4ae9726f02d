"""The points that a passage loses, and each word's share of them."""

from typing import NamedTuple

import numpy as np

from semsim.core.difference import PROVEN, TOP_SCORE, Detection

_LEAST_MASS_OF_A_CERTAIN_CHANGE = 0.7
"""The least mass of a passage in which a rule has proved a change."""
_FOCUS = 0.8
"""A change casts some doubt on the words around it, so the likelier words take more blame."""


class CostCurve(NamedTuple):
    """Turns a passage's mass into points lost. `training/calibration.py` fits the numbers.

    The same changes cost more between texts that are far apart.
    """

    saturation: float = 1.0
    floor: float = 0.25
    cosine_weight: float = 0.5
    cosine_power: float = 1.0
    distance_weight: float = 0.5

    def points_lost(self, mass: float, cosine: float, distance: float) -> float:
        """Return the points lost, given the sentence cosine and the cross-encoder's distance."""
        apart = self.cosine_weight * max(1 - cosine, 0) ** self.cosine_power
        apart += self.floor + self.distance_weight * distance
        changed = float(1 - np.exp(-self.saturation * mass))
        return TOP_SCORE * min(changed * apart, 1)


def mass(detection: Detection) -> float:
    """Return the sum over all words of the probability of a change times its size."""
    probabilities_a, probabilities_b = detection.probabilities
    sizes_a, sizes_b = detection.sizes
    total = float(probabilities_a @ sizes_a + probabilities_b @ sizes_b)
    if any(change.probability == PROVEN for change in detection.changes):
        return max(total, _LEAST_MASS_OF_A_CERTAIN_CHANGE)
    return total


def blame(detection: Detection) -> tuple[np.ndarray, np.ndarray]:
    """Return the share of the points lost that each word of A and of B takes."""
    probabilities_a, probabilities_b = detection.probabilities
    sizes_a, sizes_b = detection.sizes
    of_a = sizes_a * probabilities_a ** (1 + _FOCUS)
    of_b = sizes_b * probabilities_b ** (1 + _FOCUS)
    total = (of_a.sum() + of_b.sum()) or 1
    return of_a / total, of_b / total
