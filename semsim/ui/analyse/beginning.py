"""Starts an analysis, of a sample or of an upload, with the model that suits it."""

from typing import NamedTuple

from semsim import resources
from semsim.errors import InputError
from semsim.pipeline.scoring import models
from semsim.pipeline.scoring.models import Model
from semsim.ui import jobs, state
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

# The question that each model answers, for the menu "What to check".
CHECKS = {
    "reader": "Do A and B mean the same?",
    "support": "Is B backed by the source A?",
    "answer": "Does B give the answer A?",
    "contextual": "Do they mean the same? (faster)",
    "entailment": "Entailment label (non-commercial)",
}


class SampleFile(NamedTuple):
    """A bundled file, with the roles of its columns and the model to check it with."""

    file: str
    asked: Request
    model: str = models.DEFAULT


SCORE_SAMPLES = {
    "Sample: two similarity models": SampleFile(
        "similarity-models.csv", Request("audit", systems=["word_overlap", "embedding"])
    ),
}
TEXT_SAMPLES = {
    "Sample: two bots' replies to questions": SampleFile(
        "replies.csv", Request("audit", ["reference"], systems=["old_bot", "new_bot"]), "answer"
    ),
    "Sample: two rewriting systems": SampleFile(
        "generated-text.csv", Request("audit", systems=["system_a", "system_b"])
    ),
    "Sample: two summarisers": SampleFile(
        "summaries.csv",
        Request(
            "audit", ["article"], gold=["old_faithful", "new_faithful"], systems=["old", "new"]
        ),
        "support",
    ),
}


def likely_model(table: Table, a: str | None) -> str:
    """Return the name of the model that suits the table, going mostly by its columns' names."""
    if a and (names.plain(a) in names.EVIDENCE or a in table.hints.get("source", ())):
        return "support"
    if _has_questions(table, a):
        return "answer"
    return models.DEFAULT


def _has_questions(table: Table, a: str | None) -> bool:
    """Return whether a column other than A holds questions.

    A name such as `input` may also stand for texts to translate, so there the cells decide.
    """
    column = columns.guess_question(table)
    if not column or column == a:
        return False
    cells = table.filled[column]
    if cells and names.plain(column) in names.QUESTIONS:
        return True
    return sum(cell.rstrip().endswith("?") for cell in cells) > len(cells) / 2


def open_sample(sample: SampleFile) -> None:
    table = read_table(resources.PACKAGE_DATA / "samples" / sample.file)
    model = state.model(sample.model)
    begin(table, resolve(table, sample.asked, model), model)


def begin(table: Table, roles: Roles, model: Model) -> None:
    """Save the table as a new analysis, open it, and start scoring it."""
    needs_ratings = model.scale and not roles.systems
    if roles.gold and needs_ratings and not judgements.holds_ratings(table.column(roles.gold)):
        raise InputError(
            "The gold holds labels. Choose a column of predicted labels too or, for entailment, "
            f"choose “{CHECKS['entailment']}” under “What to check”."
        )
    saved = SavedAnalysis.create(table, roles, model)
    session.switch_to(saved)
    jobs.start(saved)
