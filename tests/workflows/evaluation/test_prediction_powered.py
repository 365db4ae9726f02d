import numpy as np
import pytest
from scipy import stats

from semsim.workflows.batch.work import Scored
from semsim.workflows.evaluation import sampling
from semsim.workflows.evaluation.prediction_powered import corrected_rate, difference
from tests.workflows.evaluation.made import RIGHT, WRONG, audit_of, evaluated


def judged(is_wrong, count):
    return np.where(np.arange(len(is_wrong)) < count, is_wrong, np.nan)


def test_a_useless_judge_leaves_wilsons_interval():
    labels = judged(np.arange(500) % 4 == 0, 40)
    rate = corrected_rate(np.full(500, 0.3), labels).rate
    assert rate == pytest.approx((0.25, *stats.binomtest(10, 40).proportion_ci(method="wilson")))


def test_the_rate_is_the_regression_estimate():
    """Of the flagged rows 3 in 4 are wrong, and of the others 1 in 8. A fifth are flagged."""
    flagged = np.r_[np.ones(8), np.zeros(8), np.ones(12), np.zeros(72)]
    labels = np.r_[np.ones(6), np.zeros(2), 1, np.zeros(7), np.full(84, np.nan)]
    assert corrected_rate(flagged, labels).rate.value == pytest.approx(0.2 * 3 / 4 + 0.8 / 8)


@pytest.mark.parametrize("rate", [0.1, 0.4])
def test_intervals_cover_despite_a_biased_judge(rate):
    rng, covered, widths = np.random.default_rng(0), [], []
    for _ in range(500):
        is_wrong = rng.random(800) < np.array([[rate], [rate + 0.1]])
        risks = rng.random((2, 800)) < np.where(is_wrong, 0.95, 0.2)
        one, two = map(corrected_rate, 1.0 * risks, (judged(flags, 60) for flags in is_wrong))
        gap, alone = difference(two, one), corrected_rate(np.zeros(800), judged(is_wrong[0], 60))
        covered.append([one.rate.low <= rate <= one.rate.high, gap.low <= 0.1 <= gap.high])
        widths.append(np.ptp(one.rate) / np.ptp(alone.rate))
    assert (np.mean(covered, axis=0) >= 0.93).all() and np.mean(widths) < 0.92


def test_that_many_more_labels_halve_the_interval():
    rng = np.random.default_rng(1)
    is_wrong = rng.random(20_000) < 0.4
    risks = 1.0 * (rng.random(20_000) < np.where(is_wrong, 0.9, 0.1))
    before = corrected_rate(risks, judged(is_wrong, 400))
    after = corrected_rate(risks, judged(is_wrong, 400 + before.more_to_halve))
    assert np.ptp(after.rate) / np.ptp(before.rate) == pytest.approx(0.5, abs=0.06)
    assert corrected_rate(risks[:600], judged(is_wrong[:600], 400)).more_to_halve is None


def test_picked_rows_give_no_rate():
    results = [WRONG] * 30 + [RIGHT] * 70
    picked = evaluated(judgements={"bot": ["no"] * 30 + [""] * 70}, bot=results)
    assert "corrected_fail_rate" not in picked.systems["bot"]
    assert "too unlike the rest to be random" in picked.warnings[-1]
    spread = [("no" if row < 30 else "pass") if row % 5 == 0 else "" for row in range(100)]
    found = evaluated(judgements={"bot": [*spread[:-1], "unsure"]}, bot=results).systems["bot"]
    assert (found["judged"], found["corrected_fail_rate"]) == (20, pytest.approx(0.3))


def test_agreement_is_that_of_the_verdicts_on_screen():
    """A cut-off at 4.9 would be right on all rows, but nothing else uses one."""
    results = [RIGHT] * 6 + [Scored(4.8)] * 3 + [WRONG]
    made = evaluated(judgements={"bot": ["yes"] * 6 + ["no"] * 4}, bot=results)
    assert made.agreement[0]["accuracy"] == pytest.approx(0.7)
    assert any("on 7 of 10 rows: 70%" in finding for finding in made.findings)
    all_yes = evaluated(judgements={"bot": ["yes"] * 10}, bot=results)
    assert all_yes.agreement[0]["accuracy"] == pytest.approx(0.9)


def test_the_sample_holds_each_output_once_in_a_fixed_order():
    audit = audit_of(old=[RIGHT] * 9 + [Scored(note="Too long.")], new=[WRONG] * 10)
    order = list(sampling.still_to_judge(audit, {}, 7))
    assert len(set(order)) == len(order) == 19 and order != sorted(order)
    assert list(sampling.still_to_judge(audit, dict.fromkeys(order[:5], True), 7)) == order[5:]


def test_no_interval_is_a_point_or_at_odds_with_its_sentence():
    for behind in range(9):
        found = evaluated(
            old=[RIGHT] * 16, new=[WRONG] * behind + [RIGHT] * (16 - behind)
        ).to_dict()
        (test,), intervals = found["comparisons"], []
        for system in found["systems"].values():
            intervals += [system["mean_ci"], system["fail_rate_ci"]]
        assert all(low < high for low, high in [*intervals, test["difference_ci"]])
        assert bool(test["winner"]) == (test["difference_ci"][0] > 0) == (test["p"] < 0.05)
