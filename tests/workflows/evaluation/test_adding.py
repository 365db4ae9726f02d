import shutil

import pytest

from semsim.errors import InputError
from semsim.pipeline.scoring import models
from semsim.workflows.evaluation import adding, store
from semsim.workflows.evaluation.marks import ReviewMark
from semsim.workflows.evaluation.store import SavedAnalysis
from semsim.workflows.tables import Request, Roles, read_table, resolve
from tests.samples import FIXTURES

OPEN, CLOSED, CATS = "The shop is open.", "The shop is not open.", "She has two cats."
TABLE = read_table(
    [{"id": "1", "reference": OPEN, "old": CLOSED}, {"id": "2", "reference": CATS, "old": CATS}]
)
ROLES = Roles("reference", None, None, ["old"])


def test_only_the_new_system_is_scored_and_the_marks_stay(home, monkeypatch):
    model = models.load(fast=True)
    saved = SavedAnalysis.create(TABLE, resolve(TABLE, Request("audit", systems=["old"])), model)
    list(saved.score())
    saved.mark(0, "old", ReviewMark(["odd"]))
    saved.judge((0, "old"), False, "ann")
    marks = saved.marks()

    other = read_table([{"id": "2", "new": "She has six cats."}, {"id": "1", "new": OPEN}])
    (key,) = adding.keys(saved.table(), other)
    addition = adding.from_file(saved.table(), saved.about().plan, other, "new", key, None)
    saved.add_system(addition.table, addition.roles)
    with pytest.raises(InputError, match="Someone has just added"):
        saved.add_system(addition.table, addition.roles)

    scored = []
    score_rows = store.score_rows

    def spy(model, table, roles, *rest):
        scored.append(roles.systems)
        return score_rows(model, table, roles, *rest)

    monkeypatch.setattr(store, "score_rows", spy)
    list(saved.score())
    failed = {name: system.failed.tolist() for name, system in saved.audit().outputs.items()}
    assert failed == {"old": [True, False], "new": [False, True]}
    assert scored == [["new"]] and saved.marks() == marks


def test_scores_are_added_to_an_old_analysis_without_scoring(home):
    saved = SavedAnalysis("1" * 32)
    saved.path.parent.mkdir(exist_ok=True)
    shutil.copy(FIXTURES / "analysis-1.sqlite", saved.path)
    other = read_table([{"perfect": gold} for gold in saved.table().column("gold")])
    saved.correct(2, "")
    saved.audit()
    addition = adding.from_file(saved.table(), saved.about().plan, other, "perfect", None, None)
    saved.add_system(addition.table, addition.roles)
    assert saved.audit().metrics["perfect"].pooled["pearson"].value == pytest.approx(1)


def test_a_new_run_keeps_its_own_sources_and_a_missing_row_is_counted():
    other = read_table([{"id": "2", "reference": OPEN, "old": OPEN}])
    table, roles, lacking = adding.from_file(TABLE, ROLES, other, "old", "id", "reference")
    name = roles.systems[-1]
    (source,) = roles.references_of(name)
    assert (table.column(name), table.column(source), lacking) == (["", OPEN], ["", OPEN], 1)
    assert table.column("old") == [CLOSED, CATS] and roles.references_of("old") == ["reference"]


@pytest.mark.parametrize(
    ("references", "message"),
    [([OPEN], "has 1 row and the analysis 2"), ([CATS, OPEN], 'Row 1 has another "reference"')],
)
def test_rows_that_do_not_match_are_refused(references, message):
    other = read_table([{"reference": text, "new": text} for text in references])
    with pytest.raises(InputError, match=message):
        adding.from_file(TABLE, ROLES, other, "new", None, None)
