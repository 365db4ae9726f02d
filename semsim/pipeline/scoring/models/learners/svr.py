"""Support vector regression with an RBF kernel, and its exact Shapley values."""

from dataclasses import dataclass

import numpy as np
import scipy

_FAINT = 0.05
"""The kernel value below which a support vector no longer counts for a pair."""

_SUPPORT_VECTORS_PER_BLOCK = 256
"""How many have their mean factors computed at once, which bounds the memory."""


def standardizer(features: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Return each column's mean and standard deviation.

    A constant column gets an infinite deviation, so it is ignored from then on.
    """
    spread = features.std(axis=0)
    return features.mean(axis=0), np.where(spread > 1e-9, spread, np.inf)


@dataclass(frozen=True, eq=False)
class RbfRegressor:
    """SemantiKLUE's regressor, on features that `centre` and `spread` standardise."""

    centre: np.ndarray
    spread: np.ndarray
    gamma: float
    support: np.ndarray
    dual: np.ndarray
    intercept: float
    mean_factors: np.ndarray
    """For each support vector and feature, the kernel factor's mean over the training rows."""

    @classmethod
    def fit(cls, features: np.ndarray, gold: np.ndarray, span: float = 5.0) -> "RbfRegressor":
        """Return the regressor that fits the gold. `span` is the length of its scale."""
        from sklearn.svm import SVR

        centre, spread = standardizer(features)
        scaled = (features - centre) / spread
        gamma = 1 / features.shape[1]
        # The paper's C = 0.7 is for scales of 4 or 5 points; on any other it is scaled to match.
        unit = 1 if 4 <= span <= 5 else span / 5
        svr = SVR(C=0.7 * unit, epsilon=0.1 * unit, tol=1e-3 * unit, gamma=gamma).fit(scaled, gold)
        support = svr.support_vectors_.astype(np.float32)
        return cls(
            centre=centre,
            spread=spread,
            gamma=gamma,
            support=support,
            dual=svr.dual_coef_[0],
            intercept=float(svr.intercept_[0]),
            mean_factors=_mean_factors(support, scaled, gamma),
        )

    def _kernel(self, features: np.ndarray) -> np.ndarray:
        scaled = (features - self.centre) / self.spread
        distances = scipy.spatial.distance.cdist(scaled, self.support, "sqeuclidean")
        return np.exp(-self.gamma * distances)

    def predict(self, features: np.ndarray) -> np.ndarray:
        # Not a matrix product, whose rounding would depend on the other rows.
        return (self._kernel(features) * self.dual).sum(axis=1) + self.intercept

    def is_blind(self, features: np.ndarray) -> np.ndarray:
        """Return which rows are out of distribution: so far off that no support vector counts."""
        return self._kernel(features).max(axis=1, initial=0) < _FAINT

    def explain(self, features: np.ndarray) -> tuple[float, np.ndarray]:
        """Return the baseline and the Shapley values, with absent features drawn independently.

        The kernel is a product over features, so the sum over coalitions is an integral of a
        polynomial of degree d − 1, which Gauss–Legendre quadrature with ⌈d/2⌉ points gets exactly.
        """
        scaled = (features - self.centre) / self.spread
        present = np.exp(-self.gamma * (self.support - scaled) ** 2)
        absent = self.mean_factors.astype(float)
        gain = present - absent
        values = np.zeros(len(features))
        points, weights = np.polynomial.legendre.leggauss((len(features) + 1) // 2)
        for point, weight in zip((points + 1) / 2, weights / 2, strict=True):
            mixed = absent + point * gain  # never 0: a support vector is a training row
            values += weight * (self.dual * mixed.prod(axis=1)) @ (gain / mixed)
        return float(self.dual @ absent.prod(axis=1) + self.intercept), values


def _mean_factors(support: np.ndarray, scaled: np.ndarray, gamma: float) -> np.ndarray:
    """Return for each support vector and feature the kernel factor's mean over the scaled rows."""
    means = np.empty_like(support)
    blocks = np.array_split(np.arange(len(support)), len(support) // _SUPPORT_VECTORS_PER_BLOCK + 1)
    for feature, column in enumerate(scaled.T):
        values, counts = np.unique(column, return_counts=True)
        for rows in blocks:
            factors = np.exp(-gamma * np.subtract.outer(support[rows, feature], values) ** 2)
            means[rows, feature] = factors @ counts / len(column)
    return means
