"""Reads the model-labelled cases of kinds of input that a release has got wrong. English only."""

import csv

from corpora import written_sets
from corpora.datasets import ROOT, json_lines
from corpora.natural_sets import Case

_FIXTURES = ROOT / "tests" / "fixtures"
_FILES = ("outputs.jsonl", "exact-cases.jsonl")
_HARD_ANSWERS = ROOT / "corpora" / "hard_answers.txt"


def of(model: str) -> list[Case]:
    """Return the cases for `reader`, `support` or `answer`."""
    rows = [row for name in _FILES for row in json_lines(_FIXTURES / name)]
    cases = [
        Case([row["a"]], row["b"], row["expect"] == "pass", row.get("question") or "")
        for row in rows
        if (row.get("model") or "reader") == model and not row.get("language")
    ]
    if model == "reader":
        cases += _hard_pairs() + _minimal_pairs()
    if model == "answer":
        cases += written_sets.graded_answers(_HARD_ANSWERS.read_text("utf-8").split("\n"))
    return cases


def _rows(name: str) -> list[dict[str, str]]:
    lines = (_FIXTURES / name).read_text("utf-8").splitlines()
    return list(csv.DictReader(lines, delimiter="\t", quoting=csv.QUOTE_NONE))


def _hard_pairs() -> list[Case]:
    return [
        Case([row["text_a"]], row["text_b"], row["expect"] in ("identical", "same"))
        for row in _rows("hard-pairs.tsv")
    ]


def _minimal_pairs() -> list[Case]:
    cases = []
    for row in _rows("minimal-pairs.tsv"):
        cases.append(Case([row["text"]], row["same_meaning"], True))
        cases.append(Case([row["text"]], row["changed"], False))
    return cases
