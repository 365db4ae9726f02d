import json
import re
import shlex
from contextlib import nullcontext

import pandas as pd
import pytest
import yaml

import semsim
from tests.samples import ROOT

THINGS = "shop bank gate park pool mill port farm club mine road cafe".split()  # noqa: SIM905
REFERENCES = [f"The {thing} is open." for thing in THINGS]
NEGATED = [f"The {thing} is not open." for thing in THINGS]
OUTPUTS = pd.DataFrame(
    {
        "reference": REFERENCES,
        "old": REFERENCES,
        "once": NEGATED[:1] + REFERENCES[1:],
        "often": NEGATED[:9] + REFERENCES[9:],
        "silent": REFERENCES[:1] + [""] * 11,
    }
)


def failing(**options):
    evaluation = semsim.evaluate(OUTPUTS, a="reference", **options)
    assert evaluation.passed == (not evaluation.failures)
    return [failure["system"] for failure in evaluation.to_dict()["failures"]]


def test_only_a_significant_loss_fails_against_the_baseline():
    assert failing(baseline="old", systems=["once", "often", "silent"]) == ["often", "silent"]
    assert failing(baseline="often", b="old") == []


@pytest.mark.parametrize(
    ("limit", "expected"),
    [
        ("negation", ["once", "often", "silent"]),
        ("Negation:10%", ["often", "silent"]),
        ("major:0.75", ["silent"]),  # 9 of 12 is not more than that
        ("number", ["silent"]),
    ],
)
def test_limits(limit, expected):
    assert failing(systems=list(OUTPUTS)[1:], fail_on=limit) == expected


def test_an_empty_output_counts_as_0_and_a_missing_reference_for_nobody():
    given = OUTPUTS.assign(reference=[*REFERENCES[:-2], " ", "x " * 150_000])
    evaluation = semsim.evaluate(given, a="reference", systems=["old", "silent"], fail_under=4)
    assert [(own["n"], own["mean"]) for own in evaluation.systems.values()] == [(10, 5), (10, 0.5)]
    assert evaluation.below(4) == ["silent"] and not evaluation.passed
    assert "9 of 12 rows of silent are empty" in evaluation.warnings[0]
    assert evaluation.warnings[1].endswith("no system's metrics (rows 11, 12).")


def test_a_gate_with_nothing_to_check_fails():
    given = OUTPUTS.assign(reference="")
    for gate in ({"fail_on": "critical"}, {"baseline": "old"}, {"fail_under": 0}):
        assert not semsim.evaluate(given, a="reference", systems="once", **gate).passed


def test_too_few_rows_for_a_baseline_are_named():
    evaluation = semsim.evaluate(OUTPUTS[:5], a="reference", systems="often", baseline="old")
    assert evaluation.passed and "share 5 rows" in evaluation.warnings[0]
    assert not any("beats" in finding for finding in evaluation.findings)


def test_the_command_prints_the_worst_rows(run, tmp_path):
    file = tmp_path / "outputs.csv"
    OUTPUTS[["reference", "old", "often"]].to_csv(file, index=False)
    status, out, errors = run("evaluate", file, "--baseline", "old", "--json")
    assert status == 1 and json.loads(out)["comparisons"][0]["winner"] == "old"
    assert "often is worse than the baseline old" in errors and "worst 5 of 9 rows" in errors
    assert errors.count("is not open.") == errors.count("- critical negation: B negates") == 5
    assert run("evaluate", file, "--baseline", "often", "--fail-on", "critical")[0] == 0


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"fail_on": "negations"}, "one of: critical"),
        ({"fail_on": "number:5"}, "number:5%"),
        ({"fail_on": "number:"}, "no share"),
        ({"baseline": "older"}, 'no column "older"'),
        ({"baseline": "old", "systems": "old"}, "no system to set against"),
    ],
)
def test_mistakes(options, message):
    with pytest.raises(semsim.SemsimError, match=message):
        semsim.evaluate(OUTPUTS, a="reference", **options)


@pytest.mark.parametrize(("new", "status"), [("old", 0), ("once", 1)])
def test_the_manuals_test_and_ci_step(run, tmp_path, monkeypatch, new, status):
    manual = (ROOT / "docs" / "error-analysis.md").read_text("utf-8")
    monkeypatch.chdir(tmp_path)
    OUTPUTS.assign(new=OUTPUTS[new]).to_csv("outputs.csv", index=False)
    (step,) = yaml.safe_load(re.search(r"```yaml\n(.*?)```", manual, re.S)[1])
    program, *arguments = shlex.split(step["run"])
    assert program == "semsim" and run(*arguments)[0] == status
    assert ("Failed: new has" in (tmp_path / "semsim-report.html").read_text()) == bool(status)
    exec(re.search(r"```python\n(.*?)```", manual, re.S)[1], names := {})
    with pytest.raises(AssertionError, match="is not open") if status else nullcontext():
        names["test_the_new_release_is_no_worse"]()
