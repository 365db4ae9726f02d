"""Replies that only decline are counted apart."""

import numpy as np
import pytest

from semsim import models
from semsim.api.evaluation import Evaluation
from semsim.batch.work import CLAIMS_NOTHING, DECLINES, Scored
from semsim.evaluation.audit import ReferenceAudit
from semsim.evaluation.gates import Gates, Limit
from semsim.evaluation.records import Record, ScoredPair
from semsim.tables import Roles, Row, Table

FAULT = {"kind": "number", "severity": "critical", "text": "5", "spans": {"a": [], "b": []}}
RIGHT, WRONG = Scored(5.0), Scored(1.0, kinds=["number"], details=[FAULT])


def evaluated(gates=None, **systems):
    """From results made by hand, as a saved analysis gives them back."""
    records = [
        Record.from_dict(Record([ScoredPair(own, False) for own in results], {}).to_dict())
        for results in zip(*systems.values(), strict=True)
    ]
    rows = [Row(["A text."] * (1 + len(systems)), "")] * len(records)
    table = Table("replies", ["source", *systems], rows.__iter__)
    roles = Roles("source", None, systems=list(systems))
    audit = ReferenceAudit(table, rows, roles, records, "", (0, 5))
    return Evaluation(audit, models.load("support"), gates or Gates())


def test_against_a_source_they_are_neither_backed_nor_failed():
    shy = [RIGHT, WRONG, Scored(5.0, CLAIMS_NOTHING), Scored(5.0, CLAIMS_NOTHING)]
    made = evaluated(bold=[RIGHT, WRONG, RIGHT, RIGHT], shy=shy)
    found = made.to_dict()
    figures = [(own["n"], own["declined"], own["mean"]) for own in found["systems"].values()]
    assert figures == [(4, 0, 4.0), (2, 2, 3.0)]
    assert [own[0]["share"] for own in found["profiles"].values()] == [0.25, 0.5]
    assert "2 of 4 rows of shy only decline" in made.warnings[0]
    assert "Declined" in str(made)


def test_against_a_reference_they_keep_their_score():
    found = evaluated(shy=[RIGHT, Scored(0.0, DECLINES)]).systems["shy"]
    assert (found["n"], found["declined"], found["mean"]) == (2, 1, 2.5)


@pytest.mark.parametrize("gates", [Gates(least=1), Gates(limits=[Limit("critical", 0.5)])])
def test_a_system_that_always_declines_passes_no_gate(gates):
    made = evaluated(gates, bold=[RIGHT, RIGHT, WRONG], shy=[Scored(5.0, CLAIMS_NOTHING)] * 3)
    assert [failure.split()[0] for failure in made.failures] == ["shy"]
    assert not any(np.isnan(own["share"] or 0) for own in made.to_dict()["profiles"]["shy"])
    assert "nan" not in str(made)
