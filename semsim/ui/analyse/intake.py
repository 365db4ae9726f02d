"""Takes a file, previews it, and lets the visitor correct the guessed columns."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import streamlit as st

from semsim import batch, models
from semsim.errors import InputError
from semsim.evaluation import neural
from semsim.evaluation.candidates import MOST_GROUPS
from semsim.evaluation.plan import Plan, guess_outputs, guess_scores, make_plan, outputs_plan
from semsim.evaluation.request import Request, is_rating_column, match_ratings
from semsim.tables import Table, guess_columns
from semsim.tables.columns import Columns, gold_candidates, source_column
from semsim.ui import first_run, languages, preview
from semsim.ui.analyse import beginning, session

_JOBS = ("Audit a similarity model", "Audit generated text")
_HUB_NAME = re.compile(r"\w[\w.-]*/\w[\w.-]*")


def show() -> None:
    left, right = st.columns(2)
    left.markdown(
        "**Audit a similarity model.** Give pairs of texts, gold scores, and a column of scores "
        "for each system, on any scale."
    )
    right.markdown(
        "**Audit generated text.** Give a reference or a source, and a column of outputs for each "
        "system: translations, summaries or answers."
    )
    for column, samples in ((left, beginning.SCORE_SAMPLES), (right, beginning.TEXT_SAMPLES)):
        buttons, about = column.container(horizontal=True), "Made up, and model-labelled."
        for label, sample in samples.items():
            if sample.model in beginning.CHECKS:
                buttons.button(label, on_click=beginning.open_sample, args=[sample], help=about)
    st.file_uploader(
        "CSV, TSV, JSON, JSON Lines, XLSX or Parquet; or several text files with one text a line, "
        f"the reference first. At most {st.get_option('server.maxUploadSize')} MB a file",
        accept_multiple_files=True,
        key="uploader",
        on_change=_keep_upload,
    )
    if files := st.session_state.get("analyse files"):
        _confirm(preview.read(files, "analyse upload"))


def _keep_upload() -> None:
    """The uploader forgets its files at a page switch."""
    session.switch_to(None)
    files = [(file.name, file.getvalue()) for file in st.session_state["uploader"]]
    st.session_state["analyse files"] = files


@dataclass(frozen=True)
class _Form:
    """Its boxes keep their choices for as long as the table has the same columns."""

    table: Table

    def kept(self, label: str) -> dict[str, Any]:
        key = f"analyse {label} {hash(tuple(self.table.columns))}"
        return {"key": key, "persist_state": "session"}

    def one(self, label: str, guessed: str | None, options: Sequence[str]) -> str | None:
        index = options.index(guessed) if guessed in options else None
        return st.selectbox(
            label, options, index, placeholder="None", width=210, **self.kept(label)
        )

    def several(
        self, label: str, guessed: Sequence[str], options: Sequence[str], width: int = 323
    ) -> list[str]:
        default = [name for name in guessed if name in options]
        return st.multiselect(
            label, options, default, placeholder="None", width=width, **self.kept(label)
        )


def _confirm(table: Table) -> None:
    form, guess = _Form(table), guess_columns(table)
    likely = beginning.likely_model(table, guess.a)
    has_gold = bool(gold_candidates(table, (guess.a, guess.b))) and likely == models.DEFAULT
    with st.container(horizontal=True, gap="medium"):
        job = st.radio("Job", _JOBS, int(not has_gold), horizontal=True, **form.kept("job"))
        checks = beginning.CHECKS
        name = st.selectbox(
            "What to check",
            checks,
            list(checks).index(likely),
            checks.__getitem__,
            width=300,
            **form.kept("check"),
        )
        language = languages.both_menus("analyse language", "A", "B")
    model = models.load(None if name == models.DEFAULT else name, language)
    with st.container(horizontal=True):
        asked = _of_scores(form, guess) if job == _JOBS[0] else _of_texts(form, guess, model)
        others = [name for name in table.columns if name not in (*asked.a, asked.b, *asked.systems)]
        if model.reads_question:
            guessed = batch.question_column(table, model, None)
            asked = replace(asked, question=form.one("Question", guessed, others))
        groupings = [name for name in _groupings(table) if name in others]
        asked = replace(asked, by=form.one("Group by", None, groupings))
    roles = {"A": asked.a, "B": [asked.b], "System": asked.systems, "Question": [asked.question]}
    roles["Gold" if job == _JOBS[0] else "Judgement"] = asked.gold
    preview.show_rows(table, [(name, role) for role, named in roles.items() for name in named])
    if job == _JOBS[0] and neural.is_available():
        hint = "Optional: sentence-transformers/all-MiniLM-L6-v2"
        typed = st.text_input("Neural models to score too", placeholder=hint)
        asked = replace(asked, neural=typed.replace(",", " ").split())
    if not first_run.has_all_for(model):
        return
    if st.button(f"Analyse {table.size:,} rows", type="primary"):
        beginning.begin(table, _plan(table, asked, job), model)
        st.rerun()


def _of_scores(form: _Form, guess: Columns) -> Request:
    columns = form.table.columns
    a, b = form.one("Text A", guess.a, columns), form.one("Text B", guess.b, columns)
    gold = form.one("Gold", guess.gold, columns)
    others = [name for name in columns if name not in (a, b, gold)]
    systems = form.several(
        "Systems (scores or labels)", guess_scores(form.table, gold), others, 436
    )
    return Request([a] if a else [], b, [gold] if gold else [], systems)


def _of_texts(form: _Form, guess: Columns, model: models.Model) -> Request:
    table = form.table
    first = (model.joins_references and source_column(table)) or guess.a
    label = "Text A (source)" if model.joins_references else "Text A (references)"
    a = form.several(label, [first] if first else [], table.columns)
    others = [name for name in table.columns if name not in a]
    guessed = guess_outputs(table, next(iter(a), None))
    systems = form.several("Systems (outputs)", guessed, others)
    rated = [name for name in others if name not in systems and is_rating_column(table, name)]
    guessed = [guess.gold] if guess.gold and len(systems) == 1 else []
    gold = form.several("People's judgements", guessed, rated) if rated else []
    return Request(a, None, gold, systems)


def _plan(table: Table, asked: Request, job: str) -> Plan:
    if not asked.a or not (asked.gold and asked.b if job == _JOBS[0] else asked.systems):
        raise InputError("Choose a column for each text, and the gold or the outputs.")
    if any(Path(name).exists() or not _HUB_NAME.fullmatch(name) for name in asked.neural):
        raise InputError("Name a neural model as it is on huggingface.co: owner/name.")
    (a, *more), systems = asked.a, asked.systems
    if job == _JOBS[0]:
        plan = make_plan(table, a, asked.b, asked.gold[0], systems, asked.neural, asked.by)
    else:
        ratings = match_ratings(table, asked.gold, systems)
        if asked.gold and not ratings:
            raise InputError("Choose one column of judgements for each system, in their order.")
        plan = replace(outputs_plan(table, a, None, systems, asked.by), ratings=ratings)
    return replace(plan, more_references=more, question=asked.question)


def _groupings(table: Table) -> list[str]:
    columns = zip(*(row.cells for row in table.rows()), strict=True)
    sizes = (len(set(cells)) for cells in columns)
    return [name for name, size in zip(table.columns, sizes, strict=True) if size <= MOST_GROUPS]
