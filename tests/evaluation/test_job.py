import pandas as pd
import pytest

from semsim import models
from semsim.evaluation.job import Job
from semsim.evaluation.marks import Marks
from semsim.evaluation.rows import Filter, select
from semsim.evaluation.store import SavedAnalysis
from semsim.tables import Request, read_table, resolve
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
