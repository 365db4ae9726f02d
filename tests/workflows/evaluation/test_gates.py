import json
import re
import shlex
import shutil
import subprocess
from contextlib import nullcontext
from xml.etree import ElementTree

import pandas as pd
import pytest
import yaml

import semsim
from semsim.workflows.batch.work import Scored
from semsim.workflows.evaluation.gates import Gates
from tests.samples import FIXTURES, ROOT
from tests.workflows.evaluation.made import FAULT, RIGHT, WRONG, evaluated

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


def test_a_system_must_be_shown_to_be_within_the_margin():
    assert failing(baseline="old", systems=["once", "often"]) == ["once", "often"]
    assert failing(baseline="old", systems=["once", "often"], margin=1) == ["often"]
    assert failing(baseline="often", b="old") == []


@pytest.mark.parametrize(
    ("limit", "expected"),
    [
        ("negation", ["once", "often", "silent"]),
        ("Negation:10%", ["often", "silent"]),
        ("major:0.75", ["silent"]),  # 9 of 12 is not more than that
        ("number", ["silent"]),
        ("failed:10%", ["often", "silent"]),
    ],
)
def test_limits(limit, expected):
    assert failing(systems=list(OUTPUTS)[1:], fail_on=limit) == expected


def test_an_empty_output_counts_as_0_and_a_missing_reference_for_nobody():
    given = OUTPUTS.assign(reference=[*REFERENCES[:-2], " ", "x " * 150_000])
    evaluation = semsim.evaluate(given, a="reference", systems=["old", "silent"], fail_under=4)
    assert [(system["n"], system["mean"]) for system in evaluation.systems.values()] == [
        (10, 5),
        (10, 0.5),
    ]
    assert evaluation.below(4) == ["silent"] and not evaluation.passed
    assert "9 of 12 rows of silent are empty" in evaluation.warnings[0]
    assert evaluation.warnings[1].endswith("no system's metrics (rows 11, 12).")


def test_a_gate_with_nothing_to_check_fails():
    given = OUTPUTS.assign(reference="")
    for gate in ({"fail_on": "critical"}, {"baseline": "old"}, {"fail_under": 0}):
        assert not semsim.evaluate(given, a="reference", systems="once", **gate).passed


def test_too_few_rows_for_a_baseline_are_named():
    evaluation = semsim.evaluate(OUTPUTS[:5], a="reference", systems="often", baseline="old")
    assert "too few rows with the baseline old to tell: 5" in evaluation.failures[0]
    assert evaluation.conclusion.startswith("There are too few rows")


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
        ({"fail_on": "negations"}, "one of: failed, critical"),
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
    workflow = yaml.safe_load(re.findall(r"```yaml\n(.*?)```", manual, re.S)[-1])
    step = workflow["jobs"]["outputs"]["steps"][-2]
    program, *arguments = shlex.split(step["run"])
    assert program == "semsim" and run(*arguments)[0] == status
    assert ("Failed: new has" in (tmp_path / "report.html").read_text()) == bool(status)
    exec(re.search(r"```python\n(.*?)```", manual, re.S)[1], names := {})
    with pytest.raises(AssertionError, match="is not open") if status else nullcontext():
        names["test_the_new_release_is_no_worse"]()


@pytest.mark.parametrize(
    ("name", "flags", "status", "reason"),
    [
        ("unquoted-comma", "--fail-on critical", 1, "unchecked on 1 of 2 rows"),
        ("mostly-missing", "--system m --fail-under 0.9", 1, "unchecked on"),
        ("blind-model", "--model contextual --fail-on modality", 2, "does not look for"),
        ("blind-model", "--model support --fail-on omission", 2, "does not look for"),
        ("half-spam", "--system new --baseline old", 1, "not shown to be as good"),
        ("nine-empty", "--system new --baseline old", 1, "too few rows"),
        ("score-column", "--fail-under 0.9", 2, "--gold score"),
        ("score-column", "--fail-under 4.5", 1, "Its mean score is"),
        ("error-as-output", "--model support --system new --fail-on failed:5%", 1, "(100%)"),
        ("empty-json", "--model support --system new --fail-on failed:5%", 1, "(100%)"),
        ("question-echoed", "--model support --system new --fail-on failed:5%", 1, "(100%)"),
        ("half-refuse", "--model support --fail-on failed:5%", 1, "declines to answer in"),
        ("later-question", "--model support --fail-on failed:5%", 1, "(100%)"),
        ("error-for-no", "--model answer --fail-on failed:5%", 1, "(100%)"),
        ("all-errors", "--fail-on critical:2%", 1, "(100%)"),
        ("unquoted-comma", "--fail-on critical --allow-unchecked 50%", 0, ""),
    ],
)
def test_a_gate_passes_only_what_it_checked(run, name, flags, status, reason):
    found, _, errors = run("evaluate", FIXTURES / "gates" / f"{name}.csv", *flags.split())
    assert found == status and reason in errors


def test_an_output_that_is_too_long_is_unchecked():
    given = OUTPUTS.assign(old=["x " * 15_000, *REFERENCES[1:]])
    for allowed, passed in ((0, False), (0.1, True)):
        made = semsim.evaluate(given, systems="old", fail_on="failed", allow_unchecked=allowed)
        old = made.systems["old"]
        assert (made.passed, old["n"], old["failed"], old["unchecked"]) == (passed, 11, 0, 1)


def test_one_false_fact_in_each_long_text_fails_against_the_baseline():
    slightly = Scored(4.85, kinds=["number"], details=[FAULT])
    made = evaluated(baseline="old", old=[RIGHT] * 40, new=[slightly] * 40)
    assert "wrong in 40 of 40 rows, against 0" in made.failures[0]
    by_mean = evaluated(Gates(least=4.5), new=[slightly] * 40)
    assert by_mean.passed and 'fail_on="failed:5%"' in by_mean.warnings[0]


def test_the_profile_as_a_chart_and_a_table(unavailable, tmp_path):
    made = evaluated(**{"a_1 & <b>": [RIGHT] * 3 + [WRONG], "new": [WRONG] * 4})
    texts = [element.text for element in ElementTree.fromstring(made.to_svg()).iterfind("{*}text")]
    assert {"a_1 & <b>", "Wrong, as judged by semsim", "25%", "100%"} <= set(texts)
    assert made.to_svg() in made.to_html()
    assert r"by semsim & 25\% (5\% to 70\%) & 100\% (51\% to 100\%) \\" in made.to_latex()
    if not shutil.which("pdflatex"):
        unavailable("pdflatex is not installed")
    document = r"\documentclass{article}\begin{document}" + made.to_latex() + r"\end{document}"
    (tmp_path / "paper.tex").write_text(document)
    subprocess.run(["pdflatex", "-halt-on-error", "paper.tex"], cwd=tmp_path, check=True)
