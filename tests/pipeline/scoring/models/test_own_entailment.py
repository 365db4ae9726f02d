"""From a file of one's own entailment labels to a classifier at work."""

import json

import pandas as pd
import pytest

import semsim
from tests.samples import ENTAILMENT_HEADER, entailment_pairs, write_tsv

SHORT, LONG = "The cook buys a hat.", "The young cook buys a green hat in town."
UNSEEN = [
    (LONG, SHORT, "entailment"),
    (SHORT, LONG, "neutral"),
    (SHORT, "The cook does not buy a hat.", "contradiction"),
]


@pytest.mark.parametrize("recipe", ["contextual", "semantiklue"])
def test_train_compare_score_and_evaluate(run, tmp_path, recipe):
    rows = [
        (a, b, label.upper() if "nurse" in a else label) for a, b, label in entailment_pairs(45)
    ]
    data = write_tsv(tmp_path / "train.tsv", [*rows, (SHORT, LONG, "")], ENTAILMENT_HEADER)
    model = tmp_path / "own.semsim"
    status, out, err = run("train", data, "--recipe", recipe, "-o", model)
    assert status == 0 and "on 45 pairs" in out and "commonest label alone gives 0.333" in out
    assert "row 46: It has no gold" in err

    for a, b, label in UNSEEN:
        result = json.loads(run("compare", a, b, "--model", model, "--json")[1])
        assert (result["label"], result["scale"]) == (label, None)
        parts = sum(part["contribution"] for part in result["contributions"])
        assert result["baseline"] + parts == pytest.approx(result["score"], abs=1e-3)

    test = write_tsv(tmp_path / "test.tsv", UNSEEN * 4, ENTAILMENT_HEADER)
    assert run("score", test, "--model", model, "-o", tmp_path / "scored.csv")[0] == 0
    scored = pd.read_csv(tmp_path / "scored.csv")
    assert list(scored.semsim_label) == list(scored.label)
    report = json.loads(run("evaluate", test, "--model", model, "--json")[1])
    assert report["systems"]["semsim"]["accuracy"] == 1


def test_labels_written_as_numbers():
    codes = {"entailment": 0, "neutral": 1, "contradiction": 2}
    model = semsim.train(
        [(a, b, codes[label]) for a, b, label in entailment_pairs(30)], labels=True
    )
    assert [semsim.compare(a, b, model).label for a, b, _ in UNSEEN] == ["0", "1", "2"]
