import html
import re
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats

import semsim
from semsim.workflows.batch.work import Scored
from semsim.workflows.evaluation.conclusion import conclude
from semsim.workflows.evaluation.marks import Marks
from tests.workflows.evaluation.made import RIGHT, WRONG, audit_of, evaluated

UNCHECKED = Scored(note="Text B is too long.")


def wrong_in(count, size=40):
    return [WRONG] * count + [RIGHT] * (size - count)


def concluded(**systems):
    return conclude(audit_of(**systems), Marks())


@pytest.mark.parametrize(
    ("systems", "beginning", "winner"),
    [
        (
            {"old": wrong_in(10)},
            "semsim finds 25% of the outputs of old wrong: with 40 rows, "
            "the 95% interval runs from 14% to 40%.",
            None,
        ),
        (
            {"old": wrong_in(20), "new": wrong_in(4)},
            "new is better than old: semsim finds 10% of the outputs of new wrong "
            "and 50% of those of old, a gap too large for chance (95% interval 23 to 57 points).",
            "new",
        ),
        ({"old": wrong_in(8), "new": wrong_in(4)}, "Neither new nor old is shown to be", None),
        ({"old": wrong_in(8), "new": wrong_in(8)[::-1]}, "old and new are level", None),
        ({"old": wrong_in(0), "new": wrong_in(0)}, "old and new are level", None),
        ({"old": wrong_in(9, 9), "new": wrong_in(0, 9)}, "There are too few rows", None),
        ({"a": wrong_in(20), "b": wrong_in(2), "c": wrong_in(12)}, "b is the best of the 3", "b"),
        ({"a": wrong_in(20), "b": wrong_in(2), "c": wrong_in(4)}, "None of the 3 systems", None),
        ({"old": [UNCHECKED] * 3}, "There is no result: no output can be checked for old.", None),
    ],
)
def test_the_sentence(systems, beginning, winner):
    found = concluded(**systems)
    assert found.text.startswith(beginning) and found.winner == winner


def test_a_lead_over_some_of_several_systems_must_hold_among_all_pairs():
    """McNemar's p is .03 against c and 8e-6 against a. The level for six pairs is .008."""
    found = concluded(a=wrong_in(20), b=wrong_in(2), c=wrong_in(8), d=wrong_in(3))
    assert "of those of d" in found.text and found.text.endswith("; b is better than a.")


def test_a_system_gains_nothing_by_leaving_the_hard_rows_unchecked():
    shirker = [UNCHECKED] * 30 + wrong_in(8, 30)
    found = concluded(shirker=shirker, worker=wrong_in(30, 60), ruined=[UNCHECKED] * 60)
    assert found.winner == "worker" and "on the 30 rows that both have" in found.text
    assert found.text.endswith("no output can be checked for ruined.")


def test_figures_that_differ_are_not_rounded_into_one():
    assert "0.3% of the outputs of new wrong and 0.7%" in (
        concluded(old=wrong_in(2, 300), new=wrong_in(1, 300)).text
    )


@settings(max_examples=30, deadline=None, derandomize=True)
@given(st.integers(0, 12), st.integers(0, 12), st.integers(10, 30))
def test_a_winner_is_named_only_where_the_sign_test_finds_one(only_old, only_new, alike):
    old = [WRONG] * only_old + [RIGHT] * (only_new + alike)
    new = [RIGHT] * only_old + [WRONG] * only_new + [RIGHT] * alike
    p = 2 * stats.binom.cdf(min(only_old, only_new), only_old + only_new, 0.5)
    expected = None if p >= 0.05 else "new" if only_new < only_old else "old"
    found = concluded(old=old, new=new)
    assert found.winner == expected == concluded(new=new, old=old).winner
    low, high = map(float, re.search(r"interval (\S+) to (\S+)", found.text).groups())
    assert (low > 0) == bool(expected) and low < high


def test_higher_scores_do_not_make_a_second_answer():
    made = evaluated(old=[Scored(4.0)] * 30, new=[RIGHT] * 30)
    assert made.to_dict()["comparisons"][0]["winner"] == "new"  # on the mean score
    assert made.conclusion.startswith("old and new are level")
    assert not re.search("beats|p = |told apart", str(made))


def test_peoples_verdicts_overrule_semsims_everywhere():
    judgements = {"old": ["yes"] * 40, "new": ["no"] * 20 + ["yes"] * 20}
    made = evaluated(judgements=judgements, old=wrong_in(20), new=wrong_in(0))
    assert made.conclusion.startswith("old is better than new: people would find 0% of")
    expected = {"text": made.conclusion, "metric": "corrected_fail_rate", "winner": "old"}
    assert made.to_dict()["conclusion"] == expected
    assert str(made).startswith(made.conclusion)
    assert made.conclusion in html.unescape(re.sub("</?b>", "", made.to_html()))
    corrected, uncorrected = re.findall(r"Wrong, (.*?) & (\d+).*& (\d+)", made.to_latex())
    assert corrected == ("corrected by people", "0", "50")
    assert uncorrected == ("as judged by semsim", "50", "0")
    assert "Wrong, corrected by people" in made.to_svg() and made.to_svg() in made.to_html()


def test_four_rows_that_differ_prove_nothing_although_people_judged_all():
    judgements = {"old": ["no"] * 4 + ["yes"] * 6, "new": ["yes"] * 10}
    found = concluded(judgements=judgements, old=wrong_in(4, 10), new=wrong_in(0, 10))
    assert (found.metric, found.winner) == ("corrected_fail_rate", None)


def test_equal_systems_get_a_winner_about_one_time_in_twenty_although_semsim_favours_one():
    rng = np.random.default_rng(0)
    is_wrong = np.array([rng.permutation(300) < 90 for _ in range(2)])
    flagged = is_wrong | (rng.random((2, 300)) < [[0.05], [0.4]])
    old, new = ([WRONG if flag else RIGHT for flag in flags] for flags in flagged)
    audit = audit_of(old=old, new=new)
    assert conclude(audit, Marks()).winner == "old"
    winners = []
    for _ in range(200):
        rows = rng.permutation(300)[:40].tolist()
        sample = {
            (row, name): not is_wrong[number, row]
            for row in rows
            for number, name in enumerate(audit.systems)
        }
        winners.append(conclude(audit, Marks(sample=sample)).winner)
    assert winners.count(None) >= 184


def test_a_corrected_rate_is_not_set_against_an_uncorrected_one():
    found = concluded(judgements={"old": ["yes"] * 40}, old=wrong_in(20), new=wrong_in(4))
    assert (found.metric, found.winner) == ("fail_rate", "new")
    assert found.basis.endswith("Corrected rates decide once there is one for new.")


def test_ratings_are_named_as_unused():
    found = concluded(judgements={"old": list("12345") * 8}, old=wrong_in(20))
    assert found.metric == "fail_rate" and "not yes or no" in found.basis


@pytest.mark.parametrize(
    ("is_random", "said"),
    [
        (None, "nobody has said whether the judged rows"),
        (False, "were not drawn at random"),
        (True, "corrected by people's on 20 random outputs"),
    ],
)
def test_nothing_is_said_of_the_judged_rows_that_nobody_said(is_random, said):
    audit = audit_of({"bot": ["yes", ""] * 20}, bot=wrong_in(0))
    audit = replace(audit, roles=replace(audit.roles, is_sample_random=is_random))
    assert said in conclude(audit, Marks()).basis


def test_against_human_scores(evaluation):
    frame = evaluation.to_frame()
    steady, weak = (
        np.corrcoef(frame[name].astype(float), frame.gold.astype(float))[0, 1]
        for name in ("steady", "weak")
    )
    assert evaluation.conclusion.startswith(
        f"steady is better than weak: against the gold, steady has a correlation of {steady:.2f} "
        f"and weak {weak:.2f}, a gap too large for chance"
    )


def test_against_labels_and_with_one_system():
    rows = [
        {"a": "A cat.", "b": "A dog.", "gold": gold, "said": "red", "flat": 1, "score": row}
        for row, gold in enumerate(["red", "red", "red", "blue"])
    ]
    columns = {"a": "a", "b": "b", "fast": True, "jobs": 1}
    found = semsim.evaluate(rows, gold="gold", systems="said", **columns).conclusion
    assert found.startswith("Against the gold, said has an accuracy of 75%: with 4 rows")
    found = semsim.evaluate(rows, gold="score", systems="flat", **columns).conclusion
    assert found == "There is no result: the figure is undefined for flat."
