import itertools
from dataclasses import replace

import numpy as np
import pytest
from sklearn.linear_model import LinearRegression
from sklearn.svm import SVC

from semsim.pipeline.scoring.models.interval import Interval
from semsim.pipeline.scoring.models.learners.additive import AdditiveRegressor
from semsim.pipeline.scoring.models.learners.classifier import QuadraticClassifier
from semsim.pipeline.scoring.models.learners.linear import LogLinearRegressor
from semsim.pipeline.scoring.models.learners.ranges import is_far_outside
from semsim.pipeline.scoring.models.learners.svr import RbfRegressor

rng = np.random.default_rng(0)
FEATURES = rng.uniform(size=(150, 3))
GOLD = FEATURES @ [3, 1, -1] + rng.normal(0, 0.2, 150)
LABELS = np.array(["low", "middle", "high"])[np.digitize(GOLD, [1, 2])]


def test_log_linear_regression_is_scikit_learns():
    reference = LinearRegression().fit(np.log1p(FEATURES), GOLD)
    model = LogLinearRegressor.fit(FEATURES, GOLD)
    assert model.predict(FEATURES) == pytest.approx(reference.predict(np.log1p(FEATURES)))
    baseline, parts = model.explain(FEATURES[0])
    assert baseline + parts.sum() == pytest.approx(model.predict(FEATURES[:1])[0])


def test_the_classifier_is_scikit_learns():
    scaled = (FEATURES - FEATURES.mean(axis=0)) / FEATURES.std(axis=0)
    reference = SVC(C=2.5, kernel="poly", degree=2, coef0=1, gamma="auto").fit(scaled, LABELS)
    assert (
        QuadraticClassifier.fit(FEATURES, LABELS).classify(FEATURES) == reference.predict(scaled)
    ).all()


def test_the_classifiers_contributions_are_shapley_values_by_brute_force():
    features = FEATURES[:20, :2]
    model = QuadraticClassifier.fit(features, LABELS[:20])
    (i,), (j,) = model.decide(features[:1])

    def worth(*present):
        columns = [features[:1, k] if k in present else features[:, k] for k in range(2)]
        return model.leads(np.array(list(itertools.product(*columns))))[:, i, j].mean()

    baseline, parts = model.explain(features[0])
    assert baseline == pytest.approx(worth())
    assert parts[0] == pytest.approx((worth(0) - worth() + worth(0, 1) - worth(1)) / 2)


@pytest.mark.parametrize(
    ("learner", "gold"), [(QuadraticClassifier, LABELS), (LogLinearRegressor, GOLD)]
)
@pytest.mark.parametrize("far_value", [1.0, -1.0, 1e6])
def test_a_feature_that_barely_varied_cannot_outweigh_the_others(learner, gold, far_value):
    features = np.c_[FEATURES, 1e-5 * (np.arange(150) % 50 == 0)]
    model = learner.fit(features, gold)
    far = np.c_[FEATURES, np.full(150, far_value)]
    usual = abs(model.predict(features)).max()
    assert abs(model.predict(far)).max() < 5 * usual
    assert abs(replace(model, trained_range=None).predict(far)).max() > 100 * usual
    baseline, parts = model.explain(far[0])
    assert baseline + parts.sum() == pytest.approx(model.predict(far[:1])[0])
    assert is_far_outside(far, model.trained_range).all()
    assert not is_far_outside(features, model.trained_range).any()


def test_a_classifier_without_a_stored_range_knows_what_it_cannot_have_seen():
    features = np.c_[FEATURES, 1e-5 * (np.arange(150) == 0)]
    model = replace(QuadraticClassifier.fit(features, LABELS), trained_range=None)
    assert not model.is_out_of_range(features, 150).any()
    assert model.is_out_of_range(np.c_[FEATURES, np.ones(150)], 150).all()


def test_the_svr_does_not_care_about_the_scale():
    on_five = RbfRegressor.fit(FEATURES, GOLD, 5).predict(FEATURES)
    on_hundred = RbfRegressor.fit(FEATURES, 20 * GOLD, 100).predict(FEATURES)
    assert on_hundred == pytest.approx(20 * on_five, abs=0.1)


def test_intervals_cover_four_in_five_and_follow_the_noise():
    scores = rng.uniform(1, 4, 8000)
    gold = scores + rng.normal(0, scores / 10)
    interval = Interval.calibrate(scores[:4000], gold[:4000])
    low, high = np.array([interval.around(score, (0, 5)) for score in scores[4000:]]).T
    assert np.mean((low <= gold[4000:]) & (gold[4000:] <= high)) == pytest.approx(0.8, abs=0.025)
    assert np.ptp(interval.around(3.5, (0, 5))) > 2 * np.ptp(interval.around(1.2, (0, 5)))


def test_the_additive_learner_recovers_known_shapes():
    x = np.random.default_rng(0).uniform(size=(4000, 3))
    gold = 5 - 2 * (1 - x[:, 0]) ** 2 - x[:, 1]
    model = AdditiveRegressor.fit(x, gold, [1, -1, 1], 5)
    assert model.predict(x) == pytest.approx(gold, abs=0.08)
    assert np.ptp(model.heights[2]) < 0.03
