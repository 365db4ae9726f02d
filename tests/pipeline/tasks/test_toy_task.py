"""A new task needs one class: the model file, the commands and the wording all follow."""

from dataclasses import dataclass, replace

import pytest

import semsim
from semsim.core.difference import MINOR
from semsim.pipeline.tasks.similarity import Similarity


@dataclass(frozen=True)
class Coverage(Similarity):
    """Does B say all that A says? What it adds is free."""

    name, source = "coverage-1", "a"
    verdicts = {"same": "B covers A", "neither": "B misses a part of A"}  # noqa: RUF012

    def judge(self, texts, passages, linked, finder):
        found = super().judge(texts, passages, linked, finder)
        changes = [change for change in found.changes if change.a and change.severity != MINOR]
        of_a, of_b = found.word_costs
        return found.priced(
            changes, "neither" if changes else "same", (of_a * of_a.sum(), 0 * of_b)
        )

    def describe(self, texts, change):
        return f"B misses “{texts.a.quote(change.a[0], change.a[-1])}”"


SHORT, LONG = "We met in a hotel.", "We met in a hotel near the station."


@pytest.fixture
def model_file(tmp_path):
    reader = semsim.load_model()
    replace(reader, pipeline=replace(reader.pipeline, task=Coverage())).save(tmp_path / "coverage")
    return tmp_path / "coverage"


def test_it_reads_one_way(model_file):
    covered, missed = (
        semsim.compare(SHORT, LONG, model_file),
        semsim.compare(LONG, SHORT, model_file),
    )
    assert covered.differences == [] and covered.score > 4.9
    assert [difference.text for difference in missed.differences] == ["B misses “near the station”"]
    assert missed.score < 4.7 and "task:coverage-1" in missed.signature


def test_the_commands_speak_its_words(model_file, run):
    assert "B covers A." in run("compare", SHORT, LONG, "--model", model_file)[1]
    scored = semsim.score([(SHORT, LONG), (LONG, SHORT)], model_file, jobs=1)
    assert scored.semsim_differences.tolist() == ["", "omission"]
