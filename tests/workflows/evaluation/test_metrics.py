import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats
from sklearn.metrics import roc_auc_score

from semsim.workflows import metrics
from semsim.workflows.evaluation.systems import ScoreSystem
from tests.samples import PLANTED_HEADER, planted

FRAME = pd.DataFrame(planted(), columns=PLANTED_HEADER)


def test_metrics_agree_with_scipy(evaluation):
    found, gold, weak = evaluation.systems["weak"], FRAME.gold, FRAME.weak
    assert found["pearson"] == pytest.approx(stats.pearsonr(weak, gold)[0])
    assert found["spearman"] == pytest.approx(stats.spearmanr(weak, gold)[0])
    assert found["mse"] == pytest.approx(((weak - gold) ** 2).mean())
    by_topic = [stats.pearsonr(group.weak, group.gold)[0] for _, group in FRAME.groupby("topic")]
    assert found["weighted_mean_pearson"] == pytest.approx(np.mean(by_topic))
    reference = stats.bootstrap(
        (weak, gold),
        lambda x, y: stats.pearsonr(x, y)[0],
        paired=True,
        n_resamples=1000,
        method="percentile",
        rng=0,
    )
    assert found["pearson_ci"] == pytest.approx(reference.confidence_interval, abs=0.02)


def test_a_resamples_metric_is_that_of_the_drawn_rows():
    x, y = FRAME.weak.round(1).to_numpy(), FRAME.gold.to_numpy()
    is_yes, (counts,) = 1.0 * (y > y.mean()), metrics.resamples(len(x), 3, np.random.default_rng(0))
    for metric, other, independent in [
        (metrics.pearson, y, lambda x, y: stats.pearsonr(x, y)[0]),
        (metrics.spearman, y, lambda x, y: stats.spearmanr(x, y)[0]),
        (metrics.kendall, y, lambda x, y: stats.kendalltau(x, y)[0]),
        (metrics.auc, is_yes, lambda x, y: roc_auc_score(y, x)),
    ]:
        drawn = [np.repeat(np.arange(len(x)), resample.astype(int)) for resample in counts.T]
        expected = [independent(x[rows], other[rows]) for rows in drawn]
        assert metric(x, other)(counts) == pytest.approx(expected)


@given(st.lists(st.tuples(st.integers(0, 6), st.booleans()), min_size=1, max_size=12))
def test_no_threshold_is_better_than_the_best(rows):
    scores, is_yes = np.array(rows, float).T
    best = max(((scores >= cut) == is_yes).sum() for cut in range(8))
    assert ((scores >= metrics.best_threshold(scores, is_yes)) == is_yes).sum() == best


def test_many_groups_each_have_their_own_metrics():
    rng = np.random.default_rng(0)
    gold = rng.uniform(0, 5, 1200)
    scores = gold + rng.normal(0, 2, 1200)
    gold[:10] = 0.1  # a group without an r
    groups = {str(k): np.arange(10 * k, 10 * k + 10) for k in range(120)}
    found = ScoreSystem("mine", scores, gold).measure(groups)
    expected = [stats.pearsonr(scores[rows], gold[rows])[0] for rows in [*groups.values()][1:]]
    each = [group.pooled["pearson"].value for group in found.groups.values()]
    assert each == pytest.approx([np.nan, *expected], nan_ok=True)
    mean, low, high = found.over_groups["weighted_mean_pearson"]
    assert mean == pytest.approx(np.mean(expected)) and low < mean < high
    assert high - low == pytest.approx(2 * 1.96 * stats.sem(expected), rel=0.3)
