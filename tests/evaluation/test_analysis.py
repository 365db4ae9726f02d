import json
import shutil

import numpy as np
import pandas as pd
import pytest
from scipy import stats

import semsim
from benchmarks import datasets
from semsim import models
from semsim.errors import InputError
from semsim.evaluation import metrics
from semsim.evaluation.job import Job
from semsim.evaluation.plan import make_plan
from semsim.evaluation.rows import Filter, Mark, select
from semsim.evaluation.slices import find_slices
from semsim.evaluation.store import SavedAnalysis
from semsim.evaluation.systems import System
from semsim.tables import read_table
from tests.samples import FIXTURES, PLANTED_HEADER, planted, write_tsv

FRAME = pd.DataFrame(planted(), columns=PLANTED_HEADER)
TEXTS = pd.DataFrame(
    [
        (f"The {x} is not open.", f"The {x} isn't open.", f"The <b>{x} is open.")
        for x in ("shop", "bank", "gate")
    ],
    columns=["reference", "careful", "careless"],
)


@pytest.fixture(scope="module")
def evaluation():
    return semsim.evaluate(FRAME, systems=["weak", "steady"], by="topic")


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


def test_the_planted_weakness_is_found_and_no_other(evaluation):
    found = evaluation.to_dict()
    assert [(s["name"], s["n"]) for s in found["slices"]["weak"]] == [("topic = legal", 30)]
    assert found["slices"]["steady"] == []
    assert found["comparisons"][0]["difference_ci"][1] < 0
    assert any(text.startswith("steady beats weak") for text in evaluation.findings)


def test_pure_noise_yields_no_slices():
    rng, alarms = np.random.default_rng(0), 0
    for _ in range(60):
        gold = rng.uniform(0, 5, 300)
        system = System.of_scores("noisy", 20 * (gold + rng.standard_t(3, 300)), gold)
        candidates = {
            str(k): rng.choice(300, rng.integers(5, 100), replace=False) for k in range(200)
        }
        candidates["extreme gold"] = np.flatnonzero(abs(gold - 2.5) > 2)
        alarms += bool(find_slices(system.loss, candidates))
    assert alarms <= 2


def test_generated_text():
    evaluation = semsim.evaluate(TEXTS)
    assert evaluation.findings[0] == "careless drops a negation in 3 pairs, careful in 0."
    assert evaluation.to_dict()["words"]["careless"]["dropped"]["not"] == 3
    assert "&lt;b&gt;" in evaluation.to_html() and "<b>" not in evaluation.to_html()


def test_labels():
    frame = FRAME[:4].assign(gold=["Yes", "yes", "no", "no"], weak=["yes", "no", "no", ""])
    found = semsim.evaluate(frame, systems="weak").systems["weak"]
    assert (found["n"], found["accuracy"]) == (3, pytest.approx(2 / 3))
    assert found["confusion"] == {"no": {"no": 1, "yes": 0}, "yes": {"no": 1, "yes": 1}}


def test_training_pairs_are_counted():
    seen = [(b.upper(), a, 4) for _, a, b, _ in datasets.minimal_pairs("train")[:2]]
    (warning,) = semsim.evaluate([*seen, ("A dog.", "A cat.", 1)]).warnings
    assert warning.startswith("2 of 3 rows were in the training data")


def test_the_command_gates_and_reports(run, tmp_path):
    file = write_tsv(tmp_path / "p.tsv", planted(30), PLANTED_HEADER)
    status, out, _ = run("evaluate", file, "--system", "steady", "--json", "--fail-under", 0.9)
    assert status == 0
    assert set(json.loads(out)["systems"]["semsim"]) >= {
        "n",
        "pearson",
        "pearson_ci",
        "spearman",
        "mse",
    }
    status, out, _ = run(
        "evaluate", file, "--system", "weak", "--fail-under", 0.99, "--report", tmp_path / "r.html"
    )
    assert status == 1 and "Pearson's r" in out
    assert models.load().signature in (tmp_path / "r.html").read_text()
    assert run("evaluate", file, "--system", "wek")[0] == 2


def test_a_cancelled_job_resumes_and_marks_are_kept(home, evaluation):
    table = read_table(FRAME)
    saved = SavedAnalysis.create(table, make_plan(table, systems=["weak"]), models.load())
    Job(saved).cancel()
    assert saved.scored() < table.size
    Job(saved).wait()
    reopened = SavedAnalysis(saved.id)
    audit = reopened.audit()
    assert audit.metrics["semsim"]["pearson"] == pytest.approx(
        evaluation.systems["semsim"]["pearson"]
    )

    worst, *_ = select(audit, audit.systems["weak"], Filter(search="LEGAL"))
    assert worst == (FRAME.weak - FRAME.gold).abs().idxmax()
    saved.mark(worst, Mark(["bad gold"], "", str(FRAME.weak[worst])))
    assert reopened.audit().metrics["weak"]["pearson"] > audit.metrics["weak"]["pearson"]
    saved.delete()
    assert not list((home / "analyses").iterdir())


@pytest.mark.parametrize("identifier", ["0" * 32, "../resources", ""])
def test_an_unknown_link(home, identifier):
    with pytest.raises(InputError, match="no analysis"):
        SavedAnalysis(identifier).about()


def test_an_analysis_of_format_1_opens(home):
    saved = SavedAnalysis("1" * 32)
    saved.path.parent.mkdir()
    shutil.copy(FIXTURES / "analysis-1.sqlite", saved.path)
    assert saved.marks() == {2: (["odd"], "Check this.", "1.5")}
    assert saved.audit().metrics["weak"]["n"] == 12
