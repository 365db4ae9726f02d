"""UKP's learner: linear regression on ln(1 + x)."""

from dataclasses import dataclass

import numpy as np


def _log(features: np.ndarray) -> np.ndarray:
    """Return ln(1 + x), mirrored for the few measures that can be negative."""
    return np.sign(features) * np.log1p(abs(features))


@dataclass(frozen=True, eq=False)
class LogLinearRegressor:
    """Least squares on the logarithms of the features, which `centre` has the means of."""

    centre: np.ndarray
    weights: np.ndarray
    baseline: float

    @classmethod
    def fit(cls, features: np.ndarray, gold: np.ndarray) -> "LogLinearRegressor":
        logs = _log(features)
        centre = logs.mean(axis=0)
        weights = np.linalg.lstsq(logs - centre, gold - gold.mean(), rcond=1e-8)[0]
        return cls(centre, weights, float(gold.mean()))

    def predict(self, features: np.ndarray) -> np.ndarray:
        return self.baseline + ((_log(features) - self.centre) * self.weights).sum(axis=1)

    def explain(self, features: np.ndarray) -> tuple[float, np.ndarray]:
        return self.baseline, (_log(features) - self.centre) * self.weights
