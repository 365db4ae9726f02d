"""A monotone generalised additive model: the top of the scale minus one cost per feature."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import scipy

_MOST_PIECES = 8
"""The most straight pieces in one feature's shape function."""

_VALUES_PER_PIECE = 30
"""The fewest training values that a further piece needs."""

_LAST_KNOT = 0.995
"""The quantile at which a shape becomes flat, so that outliers do not stretch it."""

_SMOOTHING = 10.0
"""The weight of the penalty on bends in a shape."""

_SHRINKAGE = 2.0
"""The weight of the ridge penalty on the pieces' costs."""


def _ramps(values: np.ndarray, knots: np.ndarray) -> np.ndarray:
    """Return the ramp basis: each value's progress from 0 to 1 between each two adjacent knots."""
    return ((values[:, None] - knots[:-1]) / np.diff(knots)).clip(0, 1)


@dataclass(frozen=True, eq=False)
class AdditiveRegressor:
    """A sum of one shape function for each feature.

    Each is piecewise linear, with `heights` at its `knots`, and has mean 0 over the training pairs.
    """

    baseline: float
    knots: list[np.ndarray]
    heights: list[np.ndarray]

    @classmethod
    def fit(
        cls, features: np.ndarray, gold: np.ndarray, directions: Sequence[int], top: float
    ) -> "AdditiveRegressor":
        """Return the regressor that fits the gold, with each shape monotone in its direction.

        A direction is 1 if more is more similar, -1 if less, and 0 to let the data say.

        All costs are non-negative and start from `top`, so only a pair that is at the best end
        of every feature reaches it, and no difference is lost to clipping there.
        """
        signs = [
            direction or _direction_in_data(column, gold)
            for column, direction in zip(features.T, directions, strict=True)
        ]
        # Each feature is turned so that more is worse.
        columns = (features * -np.array(signs)).T
        turned_knots = [_choose_knots(column) for column in columns]
        costs_at_knots = _fit_costs(columns, turned_knots, top - gold)

        baseline = top
        all_knots = []
        all_heights = []
        for column, knots, costs, sign in zip(
            columns, turned_knots, costs_at_knots, signs, strict=True
        ):
            mean_cost = np.interp(column, knots, costs).mean()
            baseline -= mean_cost
            heights = mean_cost - costs
            if sign > 0:  # turn it back
                knots, heights = -knots[::-1], heights[::-1]
            all_knots.append(knots)
            all_heights.append(heights)
        return cls(float(baseline), all_knots, all_heights)

    def _parts(self, features: np.ndarray) -> np.ndarray:
        """Return each feature's contribution, with a row for each pair."""
        shapes = zip(features.T, self.knots, self.heights, strict=False)
        return np.array([np.interp(column, knots, heights) for column, knots, heights in shapes]).T

    def predict(self, features: np.ndarray) -> np.ndarray:
        return self.baseline + np.ascontiguousarray(self._parts(features)).sum(axis=1)

    def explain(self, features: np.ndarray) -> tuple[float, np.ndarray]:
        return self.baseline, self._parts(features[None])[0]


def _direction_in_data(column: np.ndarray, gold: np.ndarray) -> int:
    return 1 if np.cov(column, gold)[0, 1] >= 0 else -1


def _choose_knots(values: np.ndarray) -> np.ndarray:
    """Return the best value and quantiles of the others, so that a sparse feature has knots too."""
    best = values.min()
    others = values[values > best + 1e-6]
    if not len(others):
        return np.array([best, best + 1])
    pieces = int(np.clip(len(others) // _VALUES_PER_PIECE, 1, _MOST_PIECES))
    quantiles = np.quantile(others, np.linspace(0, _LAST_KNOT, pieces + 1)[1:])
    return np.unique(np.concatenate([[best], quantiles.round(7)]))


def _fit_costs(
    columns: np.ndarray, all_knots: list[np.ndarray], points_lost: np.ndarray
) -> list[np.ndarray]:
    """Return each feature's cost at its knots, rising from 0, by non-negative least squares."""
    design = np.hstack(
        [_ramps(column, knots) for column, knots in zip(columns, all_knots, strict=True)]
    )
    # The Cholesky factor turns the penalised problem into a plain, square one.
    root = np.linalg.cholesky(design.T @ design + _penalty(all_knots))
    target = np.linalg.solve(root, design.T @ points_lost)
    all_steps, _ = scipy.optimize.nnls(root.T, target, maxiter=100 * len(root))
    ends = np.cumsum([len(knots) - 1 for knots in all_knots])
    return [np.concatenate([[0], steps.cumsum()]) for steps in np.split(all_steps, ends[:-1])]


def _penalty(all_knots: list[np.ndarray]) -> np.ndarray:
    """Return a smoothness penalty plus a ridge penalty, which spreads cost over like features."""
    blocks = []
    for knots in all_knots:
        pieces = len(knots) - 1
        span = np.ptp(knots)
        widths = np.maximum(np.diff(knots), span / 50)  # a sliver would have a huge slope
        steps_to_slopes = np.diag(span / widths) / pieces
        bends = np.diff(steps_to_slopes, axis=0)
        blocks.append(_SMOOTHING * bends.T @ bends + _SHRINKAGE * np.eye(pieces))
    return scipy.linalg.block_diag(*blocks)
