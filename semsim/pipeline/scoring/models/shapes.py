"""What a model relies on: how its answer would move if one feature alone changed."""

from dataclasses import dataclass

import numpy as np

from semsim.pipeline.measures import MEASURES, Measure
from semsim.pipeline.scoring.models.learners.additive import AdditiveRegressor
from semsim.pipeline.scoring.models.learners.classifier import QuadraticClassifier
from semsim.pipeline.scoring.models.learners.linear import LogLinearRegressor
from semsim.pipeline.scoring.models.learners.svr import RbfRegressor
from semsim.pipeline.scoring.models.model import Model, Predictor

_POINTS = 15
"""The evenly spaced values at which a curve is computed, besides its knots and the pair's value."""


@dataclass(frozen=True, eq=False)
class Shape:
    """The curve of the score over the values of one feature."""

    measure: Measure
    values: np.ndarray
    effects: np.ndarray
    """The change from the pair's own score, before clipping."""
    current: float
    """The feature's value on the pair."""

    @property
    def is_a_cost(self) -> bool:
        """Whether the feature is in points already, so that its curve tells nothing."""
        return np.allclose(self.effects, self.current - self.values)


def shapes(model: Model, features: np.ndarray) -> list[Shape]:
    """Return each feature's curve through one pair's features, the widest first.

    Only an SVR's curves depend on the other features.
    """
    predictor = model.predictor
    score = predictor.predict(features[None])
    curves = []
    for column, name in enumerate(model.measures):
        usual = _usual_values(predictor, column)
        values = np.union1d(np.linspace(usual[0], usual[-1], _POINTS), [*usual, features[column]])
        varied = np.tile(features, (len(values), 1))
        varied[:, column] = values
        effects = predictor.predict(varied) - score
        curves.append(Shape(MEASURES[name], values, effects, float(features[column])))
    return sorted(curves, key=lambda shape: -np.ptp(shape.effects))


def _usual_values(predictor: Predictor, column: int) -> np.ndarray:
    """Return rising values that span the feature's range in training, or 0 and 1 if unknown."""
    if isinstance(predictor, AdditiveRegressor):
        return predictor.knots[column]
    if isinstance(predictor, RbfRegressor) and np.isfinite(predictor.spread[column]):
        scaled = np.quantile(predictor.support[:, column], [0.01, 0.99])
        return predictor.centre[column] + predictor.spread[column] * scaled
    extrapolates = (QuadraticClassifier, LogLinearRegressor)
    if isinstance(predictor, extrapolates) and predictor.trained_range is not None:
        lowest, highest = predictor.trained_range[:, column]
        if lowest < highest:
            return np.array([lowest, highest])
    return np.array([0.0, 1.0])
