"""What a model relies on: how its answer would move if one feature alone changed."""

from dataclasses import dataclass

import numpy as np

from semsim.pipeline.measures import MEASURES, Measure
from semsim.pipeline.scoring.models.learners.additive import AdditiveRegressor
from semsim.pipeline.scoring.models.learners.svr import RbfRegressor
from semsim.pipeline.scoring.models.model import Model


@dataclass(frozen=True, eq=False)
class Shape:
    measure: Measure
    values: np.ndarray
    effects: np.ndarray
    """The change from the pair's own score, before clipping."""
    current: float

    @property
    def is_a_cost(self) -> bool:
        """Whether the feature is in points already, so that its curve tells nothing."""
        return np.allclose(self.effects, self.current - self.values)


def shapes(model: Model, features: np.ndarray) -> list[Shape]:
    """Through one pair, the widest first. Only an SVR's depend on the other features."""
    predictor, found = model.predictor, []
    for column, name in enumerate(model.measures):
        usual = np.array([0.0, 1.0])
        if isinstance(predictor, AdditiveRegressor):
            usual = predictor.knots[column]
        elif isinstance(predictor, RbfRegressor) and np.isfinite(predictor.spread[column]):
            scaled = np.quantile(predictor.support[:, column], [0.01, 0.99])
            usual = predictor.centre[column] + predictor.spread[column] * scaled
        values = np.union1d(np.linspace(usual[0], usual[-1], 15), [*usual, features[column]])
        varied = np.tile(features, (len(values), 1))
        varied[:, column] = values
        effects = predictor.predict(varied) - predictor.predict(features[None])
        found.append(Shape(MEASURES[name], values, effects, float(features[column])))
    return sorted(found, key=lambda shape: -np.ptp(shape.effects))
