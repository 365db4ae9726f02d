import pytest

from semsim.errors import InputError
from semsim.pipeline.scoring import models
from semsim.workflows.batch.work import Scored
from semsim.workflows.evaluation import rows, sampling, summary, verdicts
from semsim.workflows.evaluation.marks import Marks
from semsim.workflows.evaluation.store import SavedAnalysis
from tests.workflows.evaluation.made import RIGHT, WRONG, audit_of

FIRST, SECOND = (0, "bot"), (1, "bot")


@pytest.fixture
def saved(home):
    audit = audit_of(bot=[RIGHT] * 2)
    return SavedAnalysis.create(audit.table, audit.roles, models.load(fast=True))


def test_a_judge_neither_overwrites_nor_undoes_another(saved):
    saved.judge(FIRST, True, "ann")
    saved.judge(SECOND, False, "bob")
    saved.judge(FIRST, False, "bob")
    assert saved.marks().sample == {FIRST: None, SECOND: False}
    saved.judge(FIRST, False, "cy")
    assert saved.marks().sample[FIRST] is False
    for judge in ("bob", "cy"):
        saved.undo_judgement(FIRST, judge)
    assert saved.marks().sample == {FIRST: True, SECOND: False}


def test_a_change_counts_unless_someone_else_was_first(saved):
    saved.judge(FIRST, True, "ann")
    saved.revise(FIRST, False, True, "bob")
    with pytest.raises(InputError, match="Someone else"):
        saved.revise(FIRST, None, True, "ann")
    saved.undo_judgement(FIRST, "ann")
    assert saved.marks().verdicts == {FIRST: False}


def test_verdicts_from_the_page_join_the_files_in_the_agreement_table():
    audit = audit_of({"bot": ["yes"] * 4 + [""] * 6}, bot=[RIGHT] * 8 + [WRONG] * 2)
    marks = Marks(sample={(8, "bot"): False, (7, "bot"): None}, revised={FIRST: False})
    (listing,) = summary.agreement_listings(audit, marks)
    judge, count, _, accuracy, _ = listing.lines[0]
    assert (judge, count, accuracy[:5]) == ("semsim", "5", "0.800")
    said = {0: False, 1: True, 2: True, 3: True, 7: None, 8: False}
    assert verdicts.by_row(audit, "bot", marks) == said
    judged = rows.select(audit, audit.systems["bot"], rows.Filter(verdicts=[rows.JUDGED]), marks)
    assert set(judged.tolist()) == set(said)


def test_a_changed_verdict_is_as_random_as_its_row():
    audit = audit_of({"bot": ["yes", ""] * 20}, bot=[RIGHT] * 40)
    marks = Marks(revised={(row, "bot"): False for row in range(0, 20, 2)})
    assert sampling.corrected_rates(audit, marks).rates["bot"].rate.value == 0.5
    assert not sampling.corrected_rates(audit.with_sampling(False), marks).rates


def test_an_empty_output_is_0_in_the_export_as_on_screen():
    audit = audit_of(bot=[RIGHT, Scored(note="Text B is empty."), Scored(note="Too long.")])
    assert rows.results(audit)["semsim_score"] == [5, 0, None]
    assert [audit.systems["bot"].said(row) for row in range(3)] == ["5.00", "0.00", "–"]
