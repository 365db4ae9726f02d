"""Support vector regression with an RBF kernel, and its exact Shapley values."""

from dataclasses import dataclass

import numpy as np
import scipy

_FAINT = 0.05


def standardizer(features: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each column's mean and standard deviation. A constant column is ignored from then on."""
    spread = features.std(axis=0)
    return features.mean(axis=0), np.where(spread > 1e-9, spread, np.inf)


@dataclass(frozen=True, eq=False)
class RbfRegressor:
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
        from sklearn.svm import SVR

        centre, spread = standardizer(features)
        scaled = (features - centre) / spread
        gamma = 1 / features.shape[1]
        # The paper's C = 0.7 is for scales of 4 or 5 points; on any other it is scaled to match.
        unit = 1 if 4 <= span <= 5 else span / 5
        svr = SVR(C=0.7 * unit, epsilon=0.1 * unit, tol=1e-3 * unit, gamma=gamma).fit(scaled, gold)
        support = svr.support_vectors_.astype(np.float32)
        mean_factors = np.empty_like(support)
        for j, column in enumerate(scaled.T):
            values, counts = np.unique(column, return_counts=True)
            for rows in np.array_split(np.arange(len(support)), len(support) // 256 + 1):
                factors = np.exp(-gamma * np.subtract.outer(support[rows, j], values) ** 2)
                mean_factors[rows, j] = factors @ counts / len(column)
        dual, intercept = svr.dual_coef_[0], float(svr.intercept_[0])
        return cls(centre, spread, gamma, support, dual, intercept, mean_factors)

    def _kernel(self, features: np.ndarray) -> np.ndarray:
        scaled = (features - self.centre) / self.spread
        distances = scipy.spatial.distance.cdist(scaled, self.support, "sqeuclidean")
        return np.exp(-self.gamma * distances)

    def predict(self, features: np.ndarray) -> np.ndarray:
        # Not a matrix product, whose rounding would depend on the other rows.
        return (self._kernel(features) * self.dual).sum(axis=1) + self.intercept

    def is_blind(self, features: np.ndarray) -> np.ndarray:
        """Which rows are out of distribution: so far from all support vectors that none counts."""
        return self._kernel(features).max(axis=1, initial=0) < _FAINT

    def explain(self, features: np.ndarray) -> tuple[float, np.ndarray]:
        """The baseline and each feature's Shapley value, with absent features drawn independently.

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
