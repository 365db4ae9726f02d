import itertools
import math

import numpy as np
import pytest
from sklearn.svm import SVR

from semsim.pipeline.scoring.models.learners.svr import RbfRegressor


def data(width):
    features = np.random.default_rng(width).normal(size=(7, width))
    return features, features[:, 0] * features[:, -1] + features.sum(axis=1)


def test_predictions_are_scikit_learns():
    features, gold = data(4)
    scaled = (features - features.mean(axis=0)) / features.std(axis=0)
    expected = SVR(C=0.7, gamma="auto").fit(scaled, gold).predict(scaled)
    assert RbfRegressor.fit(features, gold).predict(features) == pytest.approx(expected, abs=1e-6)


@pytest.mark.parametrize("width", [1, 3, 4])
def test_contributions_are_shapley_values_by_brute_force(width):
    features, gold = data(width)
    model = RbfRegressor.fit(features, gold)
    point = np.linspace(-1, 2, width)

    def worth(present):
        columns = [[point[j]] if j in present else features[:, j] for j in range(width)]
        return model.predict(np.array(list(itertools.product(*columns)))).mean()

    expected = np.zeros(width)
    for order in itertools.permutations(range(width)):
        for k, j in enumerate(order):
            expected[j] += (worth(order[: k + 1]) - worth(order[:k])) / math.factorial(width)
    baseline, values = model.explain(point)
    assert baseline == pytest.approx(worth(()), abs=1e-6)
    assert values == pytest.approx(expected, abs=1e-6)


def test_far_outside_the_training_data_the_parts_still_add_up():
    model = RbfRegressor.fit(*data(4))
    point = np.array([1e6, 0, 0, 0])
    baseline, values = model.explain(point)
    assert baseline + values.sum() == pytest.approx(model.predict(point[None])[0])
