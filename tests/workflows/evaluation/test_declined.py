"""Replies that only decline are counted apart."""

import numpy as np
import pytest

from semsim.workflows.batch.work import CLAIMS_NOTHING, DECLINES, Scored
from semsim.workflows.evaluation.gates import Gates, Limit
from tests.workflows.evaluation.made import RIGHT, WRONG, evaluated


def test_against_a_source_they_are_neither_backed_nor_failed():
    shy = [RIGHT, WRONG, Scored(5.0, CLAIMS_NOTHING), Scored(5.0, CLAIMS_NOTHING)]
    made = evaluated(bold=[RIGHT, WRONG, RIGHT, RIGHT], shy=shy)
    found = made.to_dict()
    figures = [
        (system["n"], system["declined"], system["mean"]) for system in found["systems"].values()
    ]
    assert figures == [(4, 0, 4.0), (2, 2, 3.0)]
    assert [lines[0]["share"] for lines in found["profiles"].values()] == [0.25, 0.5]
    assert "2 of 4 rows of shy only decline" in made.warnings[0]
    assert "Declined" in str(made)


def test_against_a_reference_they_keep_their_score():
    found = evaluated(shy=[RIGHT, Scored(0.0, DECLINES)]).systems["shy"]
    assert (found["n"], found["declined"], found["mean"]) == (2, 1, 2.5)


@pytest.mark.parametrize("gates", [Gates(least=1), Gates(limits=[Limit("critical", 0.5)])])
def test_a_system_that_always_declines_passes_no_gate(gates):
    made = evaluated(gates, bold=[RIGHT, RIGHT, WRONG], shy=[Scored(5.0, CLAIMS_NOTHING)] * 3)
    assert {failure.split()[0] for failure in made.failures} == {"shy"}
    assert not any(np.isnan(line["share"] or 0) for line in made.to_dict()["profiles"]["shy"])
    assert "nan" not in str(made)


def test_declining_is_no_way_round_a_gate():
    shy = [RIGHT] * 12 + [Scored(5.0, CLAIMS_NOTHING)] * 13
    assert "declines to answer in 13 of them" in evaluated(Gates(least=1), shy=shy).failures[0]
    assert evaluated(Gates(least=1, allowed_unchecked=0.6), shy=shy).passed
    assert evaluated(baseline="shy", bold=[RIGHT] * 25, shy=shy).passed
    assert "unchecked on 13" in evaluated(baseline="bold", bold=[RIGHT] * 25, shy=shy).failures[0]
