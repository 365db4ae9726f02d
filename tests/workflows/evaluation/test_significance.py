import numpy as np
import pytest
from scipy import stats

from semsim.workflows.batch import Scored
from semsim.workflows.evaluation.significance import paired_test
from semsim.workflows.evaluation.systems import ScoreSystem
from tests.workflows.evaluation.made import audit_of


def of_texts(old, new):
    audit = audit_of(old=list(map(Scored, map(float, old))), new=list(map(Scored, map(float, new))))
    return paired_test(*audit.systems.values(), {})


def test_nobody_wins_on_a_handful_of_rows():
    assert of_texts([5] * 9, [0] * 9).winner is None
    assert of_texts([5] * 1000, [0] * 5 + [5] * 995).winner is None
    assert of_texts([5] * 10, [0] * 10).winner == "old"
    assert of_texts([0] * 8 + [5] * 992, [5] * 1000).winner == "new"
    gold = np.arange(8.0)
    assert (
        paired_test(ScoreSystem("up", gold, gold), ScoreSystem("down", -gold, gold), {}).winner
        is None
    )


def test_the_interval_of_a_difference_stays_on_the_scale():
    assert of_texts([5, 5, 1], [0, 5, 1]).difference == pytest.approx((5 / 3, -5, 5))
    assert of_texts([5] * 10, [0] * 10).difference.high == 5


def test_p_is_that_of_an_exact_permutation_test():
    old, new = np.random.default_rng(3).uniform(0, 4, (2, 12)) + np.array([[1], [0]])
    exact = stats.permutation_test((old - new,), np.mean, permutation_type="samples").pvalue
    assert of_texts(old, new).p == pytest.approx(exact, abs=0.02)


def test_equal_systems_are_seldom_told_apart():
    rng = np.random.default_rng(0)
    winners = [of_texts(*(5 - rng.exponential(1, (2, 12)))).winner for _ in range(100)]
    assert winners.count("old") <= 5
