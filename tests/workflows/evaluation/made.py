"""Audits of results that are made by hand, as a saved analysis gives them back."""

from semsim.api.evaluation import Evaluation
from semsim.pipeline.scoring import models
from semsim.workflows.batch.work import Scored
from semsim.workflows.evaluation.audit import ReferenceAudit
from semsim.workflows.evaluation.gates import Gates
from semsim.workflows.evaluation.records import Record, ScoredPair
from semsim.workflows.tables import Roles, Row, Table

FAULT = {"kind": "number", "severity": "critical", "text": "5", "spans": {"a": [], "b": []}}
RIGHT, WRONG = Scored(5.0), Scored(1.0, kinds=["number"], details=[FAULT])


def audit_of(judgements=None, baseline=None, **systems):
    records = [
        Record.from_dict(Record([ScoredPair(result, False) for result in results], {}).to_dict())
        for results in zip(*systems.values(), strict=True)
    ]
    ratings = {name: f"{name} ok" for name in judgements or {}}
    rows = [
        Row(["A text."] * (1 + len(systems)) + [judgements[name][row] for name in ratings])
        for row in range(len(records))
    ]
    table = Table("replies", ["source", *systems, *ratings.values()], rows.__iter__)
    roles = Roles(
        "source",
        None,
        None,
        list(systems),
        baseline=baseline,
        ratings=ratings,
        is_sample_random=True,
    )
    return ReferenceAudit(table, rows, roles, records, "", (0, 5))


def evaluated(gates=None, **options):
    return Evaluation(audit_of(**options), models.load("support"), gates or Gates())
