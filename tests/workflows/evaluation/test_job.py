import sqlite3
from contextlib import closing

import pandas as pd
import pytest

from semsim.pipeline.scoring import models
from semsim.workflows.evaluation.marks import Marks
from semsim.workflows.evaluation.rows import Filter, select
from semsim.workflows.evaluation.store import SavedAnalysis
from semsim.workflows.saved.job import Job
from semsim.workflows.tables import Request, read_table, resolve
from tests.samples import PLANTED_HEADER, planted

FRAME = pd.DataFrame(planted(), columns=PLANTED_HEADER)


def test_a_cancelled_job_resumes_and_marks_are_kept(home, evaluation):
    table = read_table(FRAME)
    saved = SavedAnalysis.create(
        table, resolve(table, Request("audit", systems=["weak"])), models.load()
    )
    (job := Job(saved)).cancel()
    job.wait()
    assert saved.scored() < table.size and saved.about().is_cancelled
    Job(saved).wait()
    assert not saved.about().is_cancelled
    reopened = SavedAnalysis(saved.id)
    audit = reopened.audit()
    assert audit.metrics["semsim"].pooled["pearson"].value == pytest.approx(
        evaluation.systems["semsim"]["pearson"]
    )

    worst, *rest = select(audit, audit.systems["weak"], Filter(search="LEGAL"), Marks())
    assert {worst, *rest} == set(FRAME.index[FRAME.topic == "legal"])
    assert worst == (FRAME.weak - FRAME.gold).abs().idxmax()
    saved.correct(worst, str(min(max(FRAME.weak[worst], 0), 5)))
    assert (
        reopened.updated(audit, reopened.marks().gold).metrics["weak"].pooled["pearson"].value
        > audit.metrics["weak"].pooled["pearson"].value
    )
    saved.delete()
    assert not list((home / "analyses").iterdir())


def begun(fast):
    table = read_table(FRAME[:12])
    roles = resolve(table, Request("audit", systems=["weak"]))
    return SavedAnalysis.create(table, roles, models.load(fast=fast))


@pytest.mark.parametrize("fast", [False, True])
def test_an_analysis_resumes_on_the_network_that_began_it(home, fast):
    saved = begun(fast)
    Job(saved, fast=not fast).wait()
    assert saved.scored() == 12
    assert saved.about().signature == models.load(fast=fast).signature
    assert saved.about().load_model(fast=not fast).signature == saved.about().signature


@pytest.mark.parametrize("fast", [False, True])
def test_an_analysis_of_a_retired_network_opens_on_the_chosen_one(home, fast):
    saved = begun(fast=True)
    with closing(sqlite3.connect(saved.path)) as db, db:
        db.execute("UPDATE about SET json = replace(json, 'small-reader-1', 'reader-2')")
    assert saved.about().load_model(fast).signature == models.load(fast=fast).signature
