"""A monotone generalised additive model: the top of the scale minus one cost per feature."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import scipy

_PIECES = 8
_SMOOTHING, _SHRINKAGE = 10.0, 2.0


def _ramps(values: np.ndarray, knots: np.ndarray) -> np.ndarray:
    """The ramp basis: each value's progress from 0 to 1 between each two adjacent knots."""
    return ((values[:, None] - knots[:-1]) / np.diff(knots)).clip(0, 1)


@dataclass(frozen=True, eq=False)
class AdditiveRegressor:
    """Each shape function is piecewise linear, and has mean 0 over the training pairs."""

    baseline: float
    knots: list[np.ndarray]
    heights: list[np.ndarray]

    @classmethod
    def fit(
        cls, features: np.ndarray, gold: np.ndarray, directions: Sequence[int], top: float
    ) -> "AdditiveRegressor":
        """A direction is 1 if more is more similar, -1 if less, and 0 to let the data say.

        All costs are non-negative and start from `top`, so only a pair that is at the best end
        of every feature reaches it, and no difference is lost to clipping there.
        """
        signs = [
            direction or (1 if np.cov(column, gold)[0, 1] >= 0 else -1)
            for column, direction in zip(features.T, directions, strict=True)
        ]
        worse = features * -np.array(signs)
        knots = [_choose_knots(column) for column in worse.T]
        design = np.hstack([_ramps(column, k) for column, k in zip(worse.T, knots, strict=True)])
        root = np.linalg.cholesky(design.T @ design + _penalty(knots))
        target = np.linalg.solve(root, design.T @ (top - gold))
        steps, _ = scipy.optimize.nnls(root.T, target, maxiter=100 * len(root))

        baseline, shapes = top, []
        splits = np.cumsum([len(k) - 1 for k in knots])[:-1]
        own_steps = np.split(steps, splits)
        for column, k, own, sign in zip(worse.T, knots, own_steps, signs, strict=True):
            costs = np.concatenate([[0], own.cumsum()])
            usual = np.interp(column, k, costs).mean()
            baseline -= usual
            values, heights = -sign * k, usual - costs
            shapes.append((values, heights) if sign < 0 else (values[::-1], heights[::-1]))
        return cls(float(baseline), *map(list, zip(*shapes, strict=True)))

    def _parts(self, features: np.ndarray) -> np.ndarray:
        return np.array(list(map(np.interp, features.T, self.knots, self.heights))).T

    def predict(self, features: np.ndarray) -> np.ndarray:
        return self.baseline + np.ascontiguousarray(self._parts(features)).sum(axis=1)

    def explain(self, features: np.ndarray) -> tuple[float, np.ndarray]:
        return self.baseline, self._parts(features[None])[0]


def _choose_knots(values: np.ndarray) -> np.ndarray:
    """The best value and quantiles of the others, so that a sparse feature has knots too."""
    best = values.min()
    others = values[values > best + 1e-6]
    if not len(others):
        return np.array([best, best + 1])
    pieces = int(np.clip(len(others) // 30, 1, _PIECES))
    quantiles = np.quantile(others, np.linspace(0, 0.995, pieces + 1)[1:])
    return np.unique(np.concatenate([[best], quantiles.round(7)]))


def _penalty(knots: list[np.ndarray]) -> np.ndarray:
    """A smoothness penalty, plus a ridge penalty that spreads cost over collinear features."""
    blocks = []
    for k in knots:
        to_slopes = np.diag(np.ptp(k) / np.maximum(np.diff(k), np.ptp(k) / 50)) / (len(k) - 1)
        bends = np.diff(to_slopes, axis=0)
        blocks.append(_SMOOTHING * bends.T @ bends + _SHRINKAGE * np.eye(len(k) - 1))
    return scipy.linalg.block_diag(*blocks)
