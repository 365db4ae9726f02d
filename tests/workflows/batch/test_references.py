import csv
import io
from dataclasses import asdict, replace

import pytest

import semsim
from semsim.errors import SemsimWarning
from semsim.pipeline.scoring import models
from semsim.pipeline.scoring.models.model import UNSAVED
from semsim.pipeline.tasks.similarity import Similarity
from semsim.workflows.tables import Row, Table
from semsim.workflows.tables.table import TextList
from tests.samples import write_tsv

FAR, NEAR, TEXT = "Prices fell in May.", "A man is playing a guitar.", "A man plays a guitar."


def table_of(columns, *rows):
    return Table("rows", columns, lambda: (Row(list(row)) for row in rows))


def changed(**inputs):
    """`contextual`, with a task that takes other inputs."""
    model, task = models.load("contextual"), type("Changed", (Similarity,), inputs)()
    return replace(model, digest=UNSAVED, pipeline=replace(model.pipeline, task=task))


@pytest.mark.parametrize("model", ["reader", "contextual", "ukp", "entailment"])
def test_the_best_reference_counts_and_is_named(model):
    rows = [(FAR, NEAR, TEXT), (NEAR, FAR, TEXT), (" ", FAR, TEXT)]
    table = table_of(["one", "two", "output"], *rows)
    scored = semsim.score(table, model, a=["one", "two"], b="output")
    assert scored.semsim_reference.tolist() == ["two", "one", "two"]
    alone = [semsim.compare(a, TEXT, model).score for a in (NEAR, NEAR, FAR)]
    assert scored.semsim_score.tolist() == pytest.approx(alone, abs=1e-4)


def test_lists_in_cells():
    cells = [FAR, TextList.of([FAR, "", NEAR]), TextList.of([NEAR]), TextList.of([])]
    rows = [(cell, TEXT) for cell in [*cells, TextList.of([NEAR, "long " * 50_000])]]
    table = table_of(["refs", "output"], *rows, (NEAR, TextList.of([TEXT, FAR])))
    with pytest.warns(SemsimWarning, match="3 of 6 rows"):
        scored = semsim.score(table, "contextual", a="refs", b="output")
    assert scored.semsim_reference.tolist() == ["refs", "refs[2]", "refs[0]", "", "", ""]
    notes = [note[:15] for note in scored.semsim_note[3:]]
    assert notes == ["Text A is empty", "Text A has 250,", "Text B is a lis"]


def test_a_reference_is_never_guessed_to_be_the_output(run, tmp_path):
    file = write_tsv(tmp_path / "p.tsv", [(FAR, NEAR, TEXT)], ("text1", "text2", "mine"))
    assert run("score", file, "-a", "text1", "-a", "text2")[0] == 2
    out = run("score", file, "-a", "text1", "-a", "text2", "-b", "mine")[1]
    assert next(csv.DictReader(io.StringIO(out)))["semsim_reference"] == "text2"


def test_passages_are_joined_into_one_source():
    table = table_of(["source", "output"], (TextList.of([FAR, NEAR]), TEXT))
    scored = semsim.score(table, changed(joins_references=True), a="source", b="output")
    whole = semsim.compare(f"[1]\n{FAR}\n\n[2]\n{NEAR}", TEXT, "contextual").score
    assert "semsim_reference" not in scored and scored.semsim_score[0] == pytest.approx(whole)


def test_details_are_those_of_a_comparison(run, tmp_path):
    pairs = [("Ann paid 5 dollars in Rome.", "Ann did not pay 7 dollars."), (TEXT, TEXT)]
    differences = semsim.compare(*pairs[0]).differences
    scored = semsim.score(pairs, details=True)
    assert scored.semsim_details.tolist() == [list(map(asdict, differences)), []]
    assert scored.semsim_severity.tolist() == ["critical", ""]
    assert all(difference.text in scored.semsim_explanation[0] for difference in differences)
    head = run("score", write_tsv(tmp_path / "p.tsv", pairs, ("a", "b")), "--details")[1].split()[0]
    assert head.endswith(
        "semsim_note,semsim_severity,semsim_explanation,semsim_confidence,semsim_passed"
    )


def test_the_question_reaches_the_pair(monkeypatch):
    asked, features = [], models.Model.features

    def spy(model, pairs):
        asked.extend(pair.question for pair in pairs)
        return features(model, pairs)

    monkeypatch.setattr(models.Model, "features", spy)
    table = table_of(["Question", "query", "a", "b"], ("Who?", "What?", NEAR, TEXT))
    model = changed(reads_question=True)
    semsim.score(table, model)
    semsim.score(table, model, question="query")
    semsim.score(table, "contextual")
    assert semsim.compare(NEAR, TEXT, model, question="How?").warnings == []
    assert asked[:4] == ["Who?", "What?", "", "How?"]


def test_a_model_that_reads_no_question_says_so(run):
    assert "reads no question" in run("compare", NEAR, TEXT, "--question", "Who?")[2]
    with pytest.warns(SemsimWarning, match="reads no question"):
        semsim.score(table_of(["q", "a", "b"], ("Who?", NEAR, TEXT)), question="q")
