import numpy as np
import pandas as pd
import pytest
import sacrebleu
from scipy import stats
from sklearn.metrics import roc_auc_score

import semsim

TEXTS = pd.DataFrame(
    [
        (f"The {x} is not open.", f"The {x} isn't open.", f"The <b>{x} is open.")
        for x in ("shop", "bank", "gate")
    ],
    columns=["reference", "careful", "careless"],
)


def test_generated_text():
    evaluation = semsim.evaluate(TEXTS)
    assert evaluation.findings[:3] == [
        "careful: 0 of 3 wrong.",
        "careless: 3 of 3 wrong.",
        "careless drops a negation in 3 pairs, careful in 0.",
    ]
    assert evaluation.to_dict()["words"]["careless"]["dropped"]["not"] == 3
    assert "The &lt;b&gt;bank" in evaluation.to_html() and "<b>bank" not in evaluation.to_html()


def test_a_fault_that_both_systems_have_is_no_finding():
    evaluation = semsim.evaluate(TEXTS.assign(careful=TEXTS.careless))
    assert not any("negation" in finding for finding in evaluation.findings)


def test_the_error_profile():
    profile = semsim.evaluate(pd.concat([TEXTS] * 4)).to_dict()["profiles"]["careless"]
    (line,) = [line for line in profile if line["kind"] == "negation"]
    assert (line["severity"], line["n"], line["change"]) == ("critical", 12, 1)
    assert line["share_ci"] == pytest.approx([12 / (12 + 1.96**2), 1], abs=1e-4)
    assert line["p"] == pytest.approx(2 / 2**12)


def test_the_best_of_several_references_counts_and_is_named():
    given = pd.DataFrame(
        [("It rains.", "A dog barks.", "A dog barks."), ("It rains.", "", "It rains.")],
        columns=["first", "second", "output"],
    )
    evaluation = semsim.evaluate(given, a=["first", "second"])
    assert list(evaluation.systems) == ["output"] and evaluation.systems["output"]["mean"] == 5
    assert evaluation.to_frame().semsim_reference.tolist() == ["second", "first"]


RATED = pd.DataFrame(
    [
        ("The shop is open today.", "The shop is open today.", 5, "yes"),
        ("The shop is open today.", "Today the store is open.", 4, "yes"),
        ("The shop is open today.", "The shop is not open today.", 1, "no"),
        ("She has two cats.", "She has three cats.", 2, "no"),
        ("She has two cats.", "She owns a pair of cats.", 4, "yes"),
        ("She has two cats.", "", 0, "no"),
    ],
    columns=["reference", "output", "stars", "ok"],
)
ERROR_RATES = np.array([0, 1, 1 / 5, 1 / 4, 4 / 4, 1])


@pytest.mark.parametrize("column", ["stars", "ok"])
def test_agreement_with_people(column):
    evaluation = semsim.evaluate(RATED, a="reference", systems="output", gold=column)
    scores = evaluation.to_frame().semsim_score.fillna(0)
    chrf = [sacrebleu.sentence_chrf(b, [a]).score for a, b, *_ in RATED.to_numpy()]
    judges = {"semsim": scores, "chrF": chrf, "word error rate": -ERROR_RATES}
    for found, (judge, values) in zip(evaluation.agreement, judges.items(), strict=True):
        assert (found["judge"], found["n"]) == (judge, 6)
        if column == "stars":
            assert found["kendall"] == pytest.approx(stats.kendalltau(values, RATED.stars)[0])
            continue
        assert found["auc"] == pytest.approx(roc_auc_score(RATED.ok == "yes", values))
        cut = -found["threshold"] if judge == "word error rate" else found["threshold"]
        assert found["accuracy"] == np.mean((np.array(values) >= cut) == (RATED.ok == "yes"))


def test_the_rows_on_which_semsim_and_people_differ_are_a_finding():
    given = pd.concat([RATED] * 3, ignore_index=True)
    given.loc[2, "ok"] = "yes"
    findings = semsim.evaluate(given, a="reference", systems="output", gold="ok").to_dict()[
        "findings"
    ]
    assert [finding["rows"] for finding in findings if "agree with ok" in finding["text"]] == [[2]]


def test_each_system_has_its_own_ratings():
    given = RATED.assign(copy=RATED.reference)
    options = {"a": "reference", "systems": ["output", "copy"]}
    found = semsim.evaluate(given, gold=["ok", "stars"], **options).agreement
    assert {(agreement["texts"], agreement["gold"]) for agreement in found} == {
        ("output", "ok"),
        ("copy", "stars"),
    }
    with pytest.raises(semsim.SemsimError, match="Cannot tell which system"):
        semsim.evaluate(given, gold="ok", **options)
