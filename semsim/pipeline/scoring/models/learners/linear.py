"""UKP's learner: linear regression on ln(1 + x)."""

from dataclasses import dataclass

import numpy as np

from semsim.pipeline.scoring.models.learners.ranges import kept_near, range_of


def _log(features: np.ndarray) -> np.ndarray:
    """Return ln(1 + x), mirrored for the few measures that can be negative."""
    return np.sign(features) * np.log1p(abs(features))


@dataclass(frozen=True, eq=False)
class LogLinearRegressor:
    """Least squares on the logarithms of the features, which `centre` has the means of."""

    centre: np.ndarray
    weights: np.ndarray
    baseline: float
    trained_range: np.ndarray | None = None
    """Files before format 4 have none."""

    @classmethod
    def fit(cls, features: np.ndarray, gold: np.ndarray) -> "LogLinearRegressor":
        logs = _log(features)
        centre = logs.mean(axis=0)
        weights = np.linalg.lstsq(logs - centre, gold - gold.mean(), rcond=1e-8)[0]
        return cls(centre, weights, float(gold.mean()), range_of(features))

    def _parts(self, features: np.ndarray) -> np.ndarray:
        return (_log(kept_near(features, self.trained_range)) - self.centre) * self.weights

    def predict(self, features: np.ndarray) -> np.ndarray:
        return self.baseline + self._parts(features).sum(axis=1)

    def explain(self, features: np.ndarray) -> tuple[float, np.ndarray]:
        return self.baseline, self._parts(features)
