"""No gate passes a column by that could be a system's."""

import json

import pytest

from semsim.errors import InputError, SemsimWarning
from semsim.pipeline.scoring import models
from semsim.workflows.tables import Request, read_table, resolve
from tests.samples import FIXTURES

REFERENCES = [
    "The market opens at eight.",
    "The bridge was built in 1932.",
    "Dogs are not allowed on the ferry.",
    "A permit costs 40 euros.",
]
RUINS = {
    **{
        repr(cell): [cell] * 4 for cell in ["", " ", None, "N/A", "None", "null", "NaN", "-", "..."]
    },
    **{repr(cell): [cell] * 4 for cell in ["Error 500", "timeout", "Sorry", "[]", "{}", 0, False]},
    "lists": [[]] * 4,
    "objects": [{"error": "quota"}] * 4,
    "an apology": ["Sorry, something went wrong."] * 4,
    "two errors": ["Error", "Timeout"] * 2,
    "yes and no": ["yes", "no", "no", "yes"],
    "numbers": [7, 1931, 2, 75],
    "words": ["Nine", "Never", "Cats", "Free"],
    "error codes": ["ERR_1a2b", "ERR_9f3c", "ERR_77aa", "ERR_0c1d"],
    "one error code": ["ERR_500"] * 4,
    "request ids": ["req_8f3a2b", "req_1c9d7e", "req_77aa01", "req_0c1d55"],
    "addresses": [f"https://example.org/jobs/{job}" for job in range(71, 75)],
    "times": [f"2024-05-01T10:00:0{second}" for second in range(4)],
    "Unix times": [1714557600.25 + second for second in range(4)],
}
ORDINARY = {
    "id": ["a", "b", "c", "d"],
    "": [0, 1, 2, 3],
    "sku": ["X-17", "X-18", "Y-02", "Z-99"],
    "category": ["hours", "history", "rules", "rules"],
    "Difficulty": ["easy"] * 4,
    "model": ["gpt-4o"] * 4,
    "judge_model": ["Llama 3"] * 4,
    "system": ["bart", "pegasus"] * 2,
    "created": ["2026-01-05 09:00", "2026-01-05 09:01", "2026-01-05 09:02", "2026-01-05 09:03"],
    "lastUpdated": [1714557600.25 + second for second in range(4)],
    "trace": ["8f3a2b", "1c9d7e", "77aa01", "0c1d55"],
    "latencyMs": [300, 310, 290, 300],
    "cosine": [0.9, 0.8, 0.75, 0.9],
    "old_ok": ["yes", "no", "yes", "yes"],
    "is_flagged": [True, False, False, False],
    "reviewer notes": [""] * 4,
    "error": [None] * 4,
}
GATES = [{"limits_differences": True}, {"least": 4.0}, {"baseline": "old"}]


def systems(extra, **asked):
    columns = {"reference": REFERENCES, "old": REFERENCES} | extra
    rows = [{name: cells[k] for name, cells in columns.items()} for k in range(4)]
    return resolve(read_table(rows), Request("audit", **asked)).systems


@pytest.mark.parametrize("ruin", RUINS)
@pytest.mark.parametrize("name", ["new", "v2", "model", "bot", "new_prompt", "zephyr", "Lauf B"])
def test_a_ruined_column_is_checked_or_asked_about(name, ruin):
    for gate in GATES:
        try:
            assert systems({name: RUINS[ruin]}, **gate) == ["old", name]
        except InputError as error:
            assert f'"{name}"' in str(error)


@pytest.mark.parametrize("gate", GATES, ids=str)
def test_ordinary_columns_are_no_systems(gate):
    assert systems({"new": REFERENCES} | ORDINARY, **gate) == ["old", "new"]


def test_without_a_gate_a_doubt_is_a_warning_and_naming_the_systems_settles_it():
    with pytest.warns(SemsimWarning, match='"zephyr" .* not checked'):
        assert systems({"zephyr": [""] * 4}) == ["old"]
    assert systems({"zephyr": [""] * 4}, systems=["old"], limits_differences=True) == ["old"]


def test_a_column_that_ends_as_a_systems_does_is_one():
    found = systems({"old_index": REFERENCES, "new_index": [""] * 4}, limits_differences=True)
    assert found == ["old", "old_index", "new_index"]


def test_a_column_added_to_a_tools_file_is_checked():
    rows = [{"user_input": "Why?", "reference": r, "response": r, "new": ""} for r in REFERENCES]
    assert resolve(read_table(rows), Request("audit")).systems == ["response", "new"]


def test_numbers_can_be_references_and_replies():
    rows = [{"question": f"What is {k} + 1?", "expected": k + 1, "new": k + 1} for k in (4, 11, 7)]
    roles = resolve(read_table(rows), Request("audit", limits_differences=True))
    assert (roles.a, roles.systems) == ("expected", ["new"])


def test_a_terse_bot_is_a_system():
    table = read_table(FIXTURES / "files" / "terse-bot.csv")
    assert resolve(table, Request("audit"), models.load("answer")).systems == ["bot_a", "bot_b"]
    assert systems({"zephyr": ["Eight", "1932", "No", "Free"]}) == ["old", "zephyr"]


@pytest.mark.parametrize("name", ["ruined-column.csv", "bracket-column.csv"])
def test_the_gate_fails(run, name):
    status, out, _ = run("evaluate", FIXTURES / "gates" / name, "--fail-on", "failed:5%", "--json")
    assert status == 1 and len(json.loads(out)["systems"]) == 2
