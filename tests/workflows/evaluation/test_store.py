import json
import shutil
import sqlite3
from contextlib import closing

import numpy as np
import pytest

from semsim.errors import InputError
from semsim.pipeline.scoring import models
from semsim.render.report import report
from semsim.workflows import metrics
from semsim.workflows.evaluation import summary
from semsim.workflows.evaluation.marks import EVERY_SYSTEM, Marks, ReviewMark
from semsim.workflows.evaluation.records import Record
from semsim.workflows.evaluation.rows import Filter, export, select
from semsim.workflows.evaluation.store import SavedAnalysis
from semsim.workflows.tables import Roles, Row, Table
from semsim.workflows.tables.cells import value_of
from semsim.workflows.tables.table import TextList
from tests.samples import FIXTURES


@pytest.fixture
def stored(home):
    def stored(name):
        saved = SavedAnalysis("1" * 32)
        saved.path.parent.mkdir(exist_ok=True)
        shutil.copy(FIXTURES / f"{name}.sqlite", saved.path)
        return saved

    return stored


def change(saved, statement):
    with closing(sqlite3.connect(saved.path)) as db, db:
        db.executescript(statement)


def told(audit):
    listings = [listing[:3] for listing in summary.all_listings(audit, Marks())]
    return listings, [
        (finding.text, finding.rows.tolist()) for finding in audit.findings + audit.warnings
    ]


@pytest.mark.parametrize("identifier", ["0" * 32, "../resources", ""])
def test_an_unknown_link(home, identifier):
    with pytest.raises(InputError, match="no analysis"):
        SavedAnalysis(identifier).about()


def test_an_analysis_of_format_1_opens(stored):
    saved = stored("analysis-1")
    assert saved.marks()[:2] == ({(2, "weak"): (["odd"], "Check this.")}, {2: "1.5"})
    audit = saved.audit()
    gold = audit.cells.gold.astype(float).tolist()
    gold[2] = 1.5
    r = np.corrcoef(audit.cells.weak.astype(float), gold)[0, 1]
    assert audit.metrics["weak"].n == 12
    assert audit.metrics["weak"].pooled["pearson"].value == pytest.approx(r)
    assert audit.pairs[0]["length"][0] == 5
    assert audit.pairs[0]["substituted"][0] == ["boat → bicycle"]


def test_marks_of_format_1_on_two_systems_are_given_to_neither(stored):
    saved = stored("analysis-1-texts")
    marks, audit = saved.marks(), saved.audit()
    assert marks[:2] == ({(1, EVERY_SYSTEM): (["wrong"], "Lost the count.")}, {})
    assert audit.graded["new"]["critical number"].tolist() == [1]
    for system in audit.systems.values():
        assert select(audit, system, Filter(tags=["wrong"]), marks).tolist() == [1]
    columns, (line,) = export(audit, [1], marks)
    found = dict(zip(columns, line, strict=True))
    assert [found[k] for k in ("semsim_row", "tags", "tags_old", "tags_new")] == [
        2,
        "wrong",
        "",
        "",
    ]
    page = report(audit, models.load(saved.about().model), marks)
    assert "Rows marked as a whole" in page and "Marked rows of" not in page


def test_an_analysis_of_format_2_opens(stored):
    saved = stored("analysis-2")
    marks, audit = saved.marks(), saved.audit()
    assert marks[:2] == ({(1, "new"): (["wrong"], "Lost the count.")}, {})
    assert audit.texts(1, 1)[:3] == ("references[1]", "She has two cats.", "She has three cats.")
    (difference,) = audit.records[1].pairs[1].result.details
    assert (difference["kind"], difference["spans"]["b"]) == ("number", [[8, 13]])
    assert select(audit, audit.systems["new"], Filter("THE COUNT"), marks).tolist() == [1]
    assert select(audit, audit.systems["old"], Filter("THE COUNT"), marks).tolist() == []
    page = report(audit, models.load(saved.about().model), marks)
    assert "Marked rows of new" in page and "Marks on old" not in page


def test_records_are_written_as_format_3_has_them(stored):
    with closing(sqlite3.connect(stored("analysis-3").path)) as db:
        texts = [text for (text,) in db.execute("SELECT json FROM records")]
    assert [json.dumps(Record.from_dict(json.loads(text)).to_dict()) for text in texts] == texts


def test_format_2_opens_as_format_6_with_no_confidence(stored):
    saved = stored("analysis-2")
    assert saved.audit().pairs[0]["confidence"].isna().all()
    with closing(sqlite3.connect(saved.path)) as db:
        assert db.execute("PRAGMA user_version").fetchone() == (6,)


def test_an_analysis_of_format_4_opens(stored):
    saved = stored("analysis-4")
    audit, marks = saved.audit(), saved.marks()
    assert (audit.baseline, marks.sample) == ("new", {(1, "new"): False, (0, "old"): None})
    columns, (line,) = export(audit, [1], marks)
    found = dict(zip(columns, map(value_of, line), strict=True))
    assert (found["cached"], found["new_semsim_passed"], found["new_judged_right"]) == (False,) * 3


def test_an_analysis_of_format_5_opens_with_each_runs_sources(stored):
    audit = stored("analysis-5").audit()
    assert [audit.texts(0, pair)[:2] for pair in (0, 1)] == [
        ("v1 context", "The shop opens at nine."),
        ("v2 context", "The shop opens at ten."),
    ]
    assert [found.failed for found in audit.metrics.values()] == [0, 1]


@pytest.mark.parametrize(("ticked", "is_random"), [("true", True), ("false", None)])
def test_an_unticked_box_of_format_5_says_nothing_of_the_rows(stored, ticked, is_random):
    saved = stored("analysis-5")
    ticking = f"json_set(json, '$.plan.is_sample_random', json('{ticked}'))"
    change(saved, f"UPDATE about SET json = {ticking}")
    assert saved.about().plan.is_sample_random is is_random


def test_an_analysis_of_format_6_opens_with_each_judges_verdicts(stored):
    saved = stored("analysis-6")
    marks = saved.marks()
    assert marks.sample == {(0, "v1"): None, (0, "v2"): False}
    assert marks.revised == {(0, "v2"): False}
    saved.undo_judgement((0, "v1"), "b")
    assert saved.marks().sample[0, "v1"] is True
    assert saved.audit().roles.is_sample_random is False


def test_an_earlier_analysis_gains_chrf(stored):
    assert 0 < stored("analysis-2").audit().metrics["new"].pooled["chrf"].value < 100


def test_unsure_rows_can_come_first(stored):
    saved = stored("analysis-3")
    audit = saved.audit()
    system = audit.audited[0]
    order = select(audit, system, Filter(unsure_first=True), saved.marks())
    confidences = audit.pairs[system.pair]["confidence"].to_numpy()[order].tolist()
    assert confidences == sorted(confidences) and confidences[0] < confidences[-1]


def test_a_list_of_texts_stays_one_and_a_text_like_it_does_not_become_one(home):
    rows = [Row([TextList.of(["a", "b"]), '["a", "b"]'])]
    table, roles = Table("t", ["x", "y"], rows.__iter__), Roles("x", None, None, ["y"])
    (row,) = SavedAnalysis.create(table, roles, models.load()).table().rows()
    assert row == rows[0] and list(map(type, row.cells)) == [TextList, str]


@pytest.mark.parametrize("name", ["analysis-1", "analysis-2", "analysis-3"])
def test_stored_statistics_say_the_same_without_resampling(stored, name, monkeypatch):
    saved = stored(name)
    first = told(saved.audit())
    with monkeypatch.context() as patch:
        patch.delattr(metrics, "bootstrap")
        patch.setattr(Record, "from_dict", None)
        assert told(saved.audit()) == first
    change(saved, "UPDATE statistics SET packed = substr(packed, 1, 300)")
    assert told(saved.audit()) == first


def test_two_tabs_keep_each_others_marks(stored):
    saved, blank = stored("analysis-2"), ReviewMark()
    saved.mark(0, "old", ReviewMark(["a", "b"], "First."), blank)
    saved.mark(0, "old", ReviewMark(["c"]), blank)
    assert saved.marks().of(0, "old") == (["a", "b", "c"], "First.")
    saved.mark(0, "old", ReviewMark(["b"], "First."), ReviewMark(["a", "b"], "First."))
    saved.mark(0, "old", ReviewMark(note="Second."), blank)
    assert saved.marks().of(0, "old") == (["b", "c"], "First. | Second.")
    saved.mark(0, "old", ReviewMark(note="Third."), ReviewMark(note="First. | Second."))
    assert saved.marks().of(0, "old").note == "Third."
    assert saved.marks().of(0, "new") == blank


@pytest.mark.parametrize("typed", ["45", "62,500", "high"])
def test_a_stored_correction_that_does_not_fit_is_named_and_not_used(stored, typed):
    saved = stored("analysis-1")
    change(saved, f"""UPDATE marks SET json = '[[], "", "{typed}"]'""")
    audit = saved.audit()
    assert audit.systems["weak"].gold[2] == float(audit.cells.gold[2])
    assert any(
        "does not fit" in warning.text and warning.rows.tolist() == [2]
        for warning in audit.warnings
    )
    assert saved.marks().gold == {2: typed}


@pytest.mark.parametrize("name", ["analysis-1", "analysis-2"])
@pytest.mark.parametrize(
    "damage",
    [
        "DELETE FROM about",
        "UPDATE about SET json = '[]'",
        "UPDATE about SET json = json_remove(json, '$.plan.a')",
        "DROP TABLE marks",
        "UPDATE marks SET json = '7'",
        "DELETE FROM rows WHERE number = 1",
        """UPDATE rows SET json = '[["a"], ""]' WHERE number = 1""",
        "UPDATE records SET json = substr(json, 1, 20) WHERE number = 1",
        lambda content: b"",
        lambda content: content[: len(content) // 2],
        lambda content: content[::-1],
    ],
)
def test_a_damaged_analysis_says_so(stored, name, damage):
    saved = stored(name)
    if callable(damage):
        saved.path.write_bytes(damage(saved.path.read_bytes()))
    else:
        change(saved, damage)
    with pytest.raises(InputError, match=r"damaged .* backup"):
        saved.marks(), list(saved.audit().rows), list(saved.audit().records)


def test_a_newer_format_asks_for_an_upgrade(stored):
    saved = stored("analysis-2")
    change(saved, "PRAGMA user_version = 7")
    with pytest.raises(InputError, match="Upgrade"):
        saved.about()
