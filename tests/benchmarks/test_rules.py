"""The benchmark that switches groups of rules off."""

import pytest

from benchmarks.rules import one_way, similarity, worth
from corpora.dev_sets import Judged
from corpora.natural_sets import Case
from semsim.pipeline.scoring import models

GROUPS = [*similarity.READER, *one_way.SUPPORT, *one_way.ANSWER]


@pytest.mark.parametrize("group", GROUPS, ids=lambda group: group.title)
def test_each_group_names_functions_that_exist(group):
    assert all(callable(getattr(owner, name)) for owner, name, _ in group.replacements)


def test_a_group_is_worth_the_cases_that_only_it_gets_right(monkeypatch):
    source = "[1] The ferry leaves at nine.\n\n[2] Dogs travel free on the ferry."
    cases = [
        Judged(Case([source], "Dogs travel free [2].", True)),
        Judged(Case([source], "Dogs travel free [7].", False)),
    ]
    monkeypatch.setattr(worth, "evaluation_sets", lambda name: [[cases]])
    monkeypatch.setattr(
        worth.dev_sets,
        "read",
        lambda model, cases: (model.read([(source, case.text)]) for case, _ in cases),
    )
    citations = [group for group in one_way.SUPPORT if group.title == "Citations"]
    rows = list(worth.rows(models.load("support", fast=True), citations))
    assert rows == [["Accuracy with all rules", "100.0"], ["Citations", "+50.0"]]
