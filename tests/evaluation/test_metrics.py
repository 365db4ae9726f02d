import numpy as np
import pandas as pd
import pytest
from scipy import stats

from semsim.evaluation import metrics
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


def test_a_resamples_spearman_is_that_of_the_drawn_rows():
    x, y = FRAME.weak.to_numpy(), FRAME.gold.to_numpy()
    counts = next(metrics.resamples(len(x)))
    drawn = np.repeat(np.arange(len(x)), counts.astype(int))
    assert metrics.spearman(x, y)(counts) == pytest.approx(stats.spearmanr(x[drawn], y[drawn])[0])
