"""The form in which the visitor corrects the guessed roles of an upload's columns."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import streamlit as st

from semsim.errors import InputError
from semsim.pipeline.scoring import models
from semsim.ui import first_run, languages, preview, state
from semsim.ui.analyse import answer, beginning
from semsim.ui.markup import notice
from semsim.workflows.evaluation import neural
from semsim.workflows.evaluation.candidates import MOST_GROUPS
from semsim.workflows.tables import Request, Table, columns, names, outputs, pairing, resolve

_AUDIT_SCORES = "Audit a similarity model"
_AUDIT_TEXTS = "Audit generated text"
# A model's name on huggingface.co: owner/name.
_HUB_NAME = re.compile(r"\w[\w.-]*/\w[\w.-]*")


@dataclass(frozen=True)
class _Form:
    """Draws menus that keep their choices for as long as the table has the same columns."""

    table: Table

    def kept(self, label: str) -> dict[str, Any]:
        """Return the arguments that make a widget keep its choice."""
        key = f"analyse {label} {hash(tuple(self.table.columns))}"
        return {"key": key, "persist_state": "session"}

    def choose_one(self, label: str, guessed: str | None, options: Sequence[str]) -> str | None:
        index = options.index(guessed) if guessed in options else None
        return st.selectbox(
            label, options, index, placeholder="None", width=210, **self.kept(label)
        )

    def choose_several(
        self, label: str, guessed: Sequence[str], options: Sequence[str], width: int = 323
    ) -> list[str]:
        default = [name for name in guessed if name in options]
        return st.multiselect(
            label, options, default, placeholder="None", width=width, **self.kept(label)
        )


def show(table: Table) -> None:
    """Show the form and the first rows, and start the analysis when its button is clicked."""
    form = _Form(table)
    job, model = _choose_job_and_model(form)
    with st.container(horizontal=True):
        if job == _AUDIT_SCORES:
            request = _choose_score_columns(form)
        else:
            request = _choose_text_columns(form, model)
        request = _with_question_and_groups(form, request, model)
    if job == _AUDIT_TEXTS:
        _tell_of_systems(table, request)
        request = _with_judgements(form, request)
    preview.show_rows(table, _roles_of_columns(request))
    if job == _AUDIT_SCORES and neural.is_available():
        hint = "Optional: sentence-transformers/all-MiniLM-L6-v2"
        typed = st.text_input("Neural models to score too", placeholder=hint)
        request = replace(request, neural=typed.replace(",", " ").split())
    if not first_run.has_all_for(model):
        return
    if st.button(f"Analyse {table.size:,} rows", type="primary"):
        _check(request, job)
        beginning.begin(table, resolve(table, request, model), model)
        st.rerun()


def _choose_job_and_model(form: _Form) -> tuple[str, models.Model]:
    a, b = columns.guess_texts(form.table, None, None)
    likely_model = beginning.likely_model(form.table, a)
    if columns.gold_candidates(form.table, (a, b)) and likely_model == models.DEFAULT:
        likely_job = _AUDIT_SCORES
    else:
        likely_job = _AUDIT_TEXTS
    jobs = (_AUDIT_SCORES, _AUDIT_TEXTS)
    with st.container(horizontal=True, gap="medium"):
        job = st.radio("Job", jobs, jobs.index(likely_job), horizontal=True, **form.kept("job"))
        name = st.selectbox(
            "What to check",
            beginning.CHECKS,
            index=list(beginning.CHECKS).index(likely_model),
            format_func=lambda name: beginning.CHECKS[name],
            width=300,
            **form.kept("check"),
        )
        language = languages.both_menus("analyse language", "A", "B")
    # Without a name, the default model for the chosen languages is loaded.
    return job, models.load(None if name == models.DEFAULT else name, language, state.is_fast())


def _choose_score_columns(form: _Form) -> Request:
    table = form.table
    guessed_a, guessed_b, guessed_gold = columns.guess_pair_and_gold(table)
    a = form.choose_one("Text A", guessed_a, table.columns)
    b = form.choose_one("Text B", guessed_b, table.columns)
    gold = form.choose_one("Gold", guessed_gold, table.columns)
    others = [name for name in table.columns if name not in (a, b, gold)]
    guessed_systems = columns.guess_scores(table, gold)
    systems = form.choose_several("Systems (scores or labels)", guessed_systems, others, width=436)
    return Request("audit scores", [a] if a else [], b, [gold] if gold else [], systems)


def _choose_text_columns(form: _Form, model: models.Model) -> Request:
    table = form.table
    first, _ = columns.guess_texts(table, None, None)
    guessed = [first] if first else []
    if model.task.joins_references:
        guessed = columns.guess_source(table) or guessed
        a = form.choose_several("Text A (source)", guessed, table.columns)
    else:
        a = form.choose_several("Text A (references)", guessed, table.columns)
    others = [name for name in table.columns if name not in a]
    guess = outputs.guess(table, a[0] if a else None, a)
    systems = form.choose_several("Systems (outputs)", guess.systems, others)
    return Request("audit outputs", a, None, (), systems)


def _with_question_and_groups(form: _Form, request: Request, model: models.Model) -> Request:
    taken = (*request.a, request.b, *request.systems)
    others = [name for name in form.table.columns if name not in taken]
    if model.task.reads_question:
        guessed = columns.guess_question(form.table)
        request = replace(request, question=form.choose_one("Question", guessed, others))
    groupings = [name for name in _groupings(form.table) if name in others]
    return replace(request, by=form.choose_one("Group by", None, groupings))


def _groupings(table: Table) -> list[str]:
    """Return the columns that have few enough distinct values to group by."""
    by_column = zip(*(row.cells for row in table.rows()), strict=True)
    return [
        name
        for name, cells in zip(table.columns, by_column, strict=True)
        if len(set(cells)) <= MOST_GROUPS
    ]


def _tell_of_systems(table: Table, request: Request) -> None:
    """Name the columns that could be systems and are not chosen, and say how runs are checked."""
    taken = [*request.a, *request.systems, request.question, request.by]
    guess = outputs.guess(table, request.a[0] if request.a else None, taken)
    if guess.doubtful:
        listed = ", ".join(f"“{name}”" for name in guess.doubtful)
        notice(f"Not checked: {listed}. If that holds a system's outputs, add it under “Systems”.")
    for name in request.a:
        copies = dict.fromkeys(table.copies_of(name).values())
        if len(copies) > 1:
            notice(f"Each run is checked against its own: {', '.join(copies)}.", "info")


def _with_judgements(form: _Form, request: Request) -> Request:
    """Return the request with the column of people's judgements of each system.

    Each system has its own menu, so that the visitor sees the pairing.
    """
    table = form.table
    taken = (*request.a, *request.systems)
    offered = [name for name in pairing.rating_columns(table) if name not in taken]
    guessed = _guess_judgements(table, request.systems)
    ratings = {}
    is_random = None
    with st.container(horizontal=True, vertical_alignment="bottom"):
        if offered:
            for number, system in enumerate(request.systems, 1):
                chosen = _choose_judgements(form, number, system, guessed.get(system), offered)
                if chosen:
                    ratings[system] = chosen
        if any(not cell.strip() for column in ratings.values() for cell in table.column(column)):
            is_random = st.radio(
                answer.RANDOM_QUESTION,
                answer.RANDOM_ANSWERS,
                index=None,
                format_func=lambda choice: answer.RANDOM_ANSWERS[choice],
                horizontal=True,
                help="Only random rows can correct semsim's error rates. You can say it later.",
                **form.kept("random"),
            )
    return replace(request, ratings=ratings, is_sample_random=is_random)


def _guess_judgements(table: Table, systems: Sequence[str]) -> dict[str, str]:
    """Return each system's likely column of judgements. A lone system's may be the gold."""
    guessed = pairing.guess_ratings(table, systems)
    _, _, gold = columns.guess_pair_and_gold(table)
    if gold and len(systems) == 1 and names.plain(gold) not in names.VAGUE_GOLD:
        guessed.setdefault(systems[0], gold)
    return guessed


def _choose_judgements(
    form: _Form, number: int, system: str, guessed: str | None, offered: list[str]
) -> str | None:
    return st.selectbox(
        f"People's judgements of system {number}",
        offered,
        index=offered.index(guessed) if guessed in offered else None,
        format_func=lambda column: f"{system} ← {column}",
        placeholder=f"{system} ← none",
        width=323,
        **form.kept(f"judgements of {system}"),
    )


def _roles_of_columns(request: Request) -> list[tuple[str | None, str]]:
    """Return each chosen column with the title of its role."""
    by_role: dict[str, Sequence[str | None]] = {
        "A": request.a,
        "B": [request.b],
        "System": request.systems,
        "Question": [request.question],
        "Gold": request.gold,
        "Judgement": list(request.ratings.values()),
    }
    return [(column, role) for role, chosen in by_role.items() for column in chosen]


def _check(request: Request, job: str) -> None:
    if job == _AUDIT_SCORES:
        is_complete = bool(request.a and request.b and request.gold)
    else:
        is_complete = bool(request.a and request.systems)
    if not is_complete:
        raise InputError("Choose a column for each text, and the gold or the outputs.")
    if any(Path(name).exists() or not _HUB_NAME.fullmatch(name) for name in request.neural):
        raise InputError("Name a neural model as it is on huggingface.co: owner/name.")
