"""Starts an analysis, of a sample or of an upload, with the model that suits it."""

from typing import NamedTuple

from semsim import resources
from semsim.errors import InputError
from semsim.pipeline.scoring import models
from semsim.pipeline.scoring.models import Model
from semsim.ui import state
from semsim.ui.analyse import session
from semsim.workflows.evaluation.store import SavedAnalysis
from semsim.workflows.tables import (
    Request,
    Roles,
    Table,
    columns,
    judgements,
    names,
    read_table,
    resolve,
)

CHECKS = {
    "reader": "Do A and B mean the same?",
    "support": "Is B backed by the source A?",
    "answer": "Does B give the answer A?",
    "contextual": "Do they mean the same? (faster)",
    "entailment": "Entailment label (non-commercial)",
}
"""What each model asks."""


class Sample(NamedTuple):
    file: str
    asked: Request
    model: str = models.DEFAULT


SCORE_SAMPLES = {
    "Sample: two similarity models": Sample(
        "similarity-models.csv", Request("audit", systems=["word_overlap", "embedding"])
    ),
}
TEXT_SAMPLES = {
    "Sample: two rewriting systems": Sample(
        "generated-text.csv", Request("audit", systems=["system_a", "system_b"])
    ),
    "Sample: two summarisers": Sample(
        "summaries.csv",
        Request(
            "audit", ["article"], gold=["old_faithful", "new_faithful"], systems=["old", "new"]
        ),
        "support",
    ),
}


def likely_model(table: Table, a: str | None) -> str:
    """By the columns' names. An `input` may be a question, or a text to translate."""
    if a and (names.plain(a) in names.EVIDENCE or a in table.hints.get("source", ())):
        return "support"
    question = columns.guess_question(table)
    asked = table.filled[question] if question and question != a else []
    is_asked = sum(cell.rstrip().endswith("?") for cell in asked) > len(asked) / 2
    if is_asked or (asked and names.plain(question or "") in names.QUESTIONS):
        return "answer"
    return models.DEFAULT


def open_sample(sample: Sample) -> None:
    table = read_table(resources.PACKAGE_DATA / "samples" / sample.file)
    model = state.model(sample.model)
    begin(table, resolve(table, sample.asked, model), model)


def begin(table: Table, roles: Roles, model: Model) -> None:
    needs_ratings = model.scale and not roles.systems
    if roles.gold and needs_ratings and not judgements.holds_ratings(table.column(roles.gold)):
        raise InputError(
            "The gold holds labels. Choose a column of predicted labels too or, for entailment, "
            f"choose “{CHECKS['entailment']}” under “What to check”."
        )
    saved = SavedAnalysis.create(table, roles, model)
    session.switch_to(saved)
    session.start(saved)
