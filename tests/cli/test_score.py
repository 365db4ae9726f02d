import csv
import io

import pandas as pd
import pytest

import semsim
from semsim.errors import SemsimWarning
from semsim.workflows.tables import read_table
from tests.samples import graded_pairs, write_tsv

ROWS = [("007", "It runs.", "It doesn't run."), ("008", "", "NA"), ("009", "=1+1", "Two.")]


@pytest.fixture
def file(tmp_path):
    return write_tsv(tmp_path / "pairs.tsv", ROWS, ("id", "sentence1", "sentence2"))


def test_every_row_in_order_with_its_reason(run, file):
    status, out, err = run("score", file)
    head, negated, empty, formula = csv.reader(io.StringIO(out))
    assert head == [
        "id",
        "sentence1",
        "sentence2",
        "semsim_score",
        "semsim_differences",
        "semsim_note",
        "semsim_passed",
    ]
    assert (status, negated[0], negated[4]) == (0, "007", "negation")
    assert (negated[-1].lower(), empty[-1]) == ("false", "")
    assert empty[2:5] == ["NA", "", ""] and empty[5].startswith("Text A is empty")
    assert formula[1] == "'=1+1" and ",=1+1," in run("score", file, "--raw")[1]
    assert "1 of 3 rows could not be scored" in err


@pytest.mark.parametrize("name", ["out.xlsx", "out.jsonl", "out.parquet"])
def test_output_formats(run, file, name):
    run("score", file, "-o", file.with_name(name), "--features", "all")
    table = read_table(file.with_name(name))
    assert table.column("id") == ["007", "008", "009"]
    assert float(table.column("negation_mismatch")[0]) == 1


def test_the_input_is_never_overwritten(run, file):
    assert run("score", file, "-o", file)[0] == 2
    assert read_table(file).columns == ["id", "sentence1", "sentence2"]


@pytest.mark.parametrize(
    "model", ["reader", "contextual", "semantiklue", "ukp", "word-sense", "entailment"]
)
def test_a_pair_scores_the_same_alone_as_in_a_file(model):
    pairs = [row[:2] for row in graded_pairs(6)] + [("loan", "bank#n#2"), ROWS[0][1:]]
    alone = [semsim.compare(a, b, model).score for a, b in pairs]
    assert semsim.score(pairs, model).semsim_score.tolist() == pytest.approx(alone, abs=1e-4)


def test_a_frame_keeps_its_index_types_and_old_scores():
    frame = pd.DataFrame(
        {"x": ["A dog.", None], "y": ["A cat.", "b"], "semsim_score": [1, 2]}, index=[7, 7]
    )
    with pytest.warns(SemsimWarning, match="1 of 2 rows"):
        scored = semsim.score(frame, "contextual", a="x", b="y", features="model")
    assert scored.index.tolist() == [7, 7] and scored.input_semsim_score.tolist() == [1, 2]
    assert scored.semsim_score.isna().tolist() == [False, True]
    assert scored.sentence_cosine.dtype == float


def test_without_differences_the_scores_stay(run, file):
    full, bare = (
        pd.read_csv(io.StringIO(run("score", file, "--model", "ukp", *flag)[1]))
        for flag in ([], ["--no-differences"])
    )
    judged = ["semsim_differences", "semsim_passed", "semsim_note"]
    assert bare.drop(columns="semsim_note").equals(full.drop(columns=judged))
