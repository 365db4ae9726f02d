"""Takes a file, previews it, and lets the visitor correct the guessed columns."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import streamlit as st

from semsim.errors import InputError
from semsim.pipeline.scoring import models
from semsim.ui import first_run, languages, preview, state
from semsim.ui.analyse import beginning, session
from semsim.ui.markup import notice
from semsim.workflows.evaluation import neural
from semsim.workflows.evaluation.candidates import MOST_GROUPS
from semsim.workflows.tables import Request, Table, columns, names, outputs, pairing, resolve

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
        "CSV, TSV, JSON, JSON Lines, XLSX or Parquet; two runs, or two tables to join; or several "
        "text files with one text a line, the reference first. "
        f"At most {st.get_option('server.maxUploadSize')} MB a file",
        accept_multiple_files=True,
        key="uploader",
        on_change=_keep_upload,
    )
    if files := st.session_state.get("analyse files"):
        _confirm(preview.read(files, "analyse upload", is_audit=True))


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
    form, (a, b) = _Form(table), columns.guess_texts(table, None, None)
    likely = beginning.likely_model(table, a)
    has_gold = bool(columns.gold_candidates(table, (a, b))) and likely == models.DEFAULT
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
    model = models.load(None if name == models.DEFAULT else name, language, state.is_fast())
    with st.container(horizontal=True):
        asked = _of_scores(form) if job == _JOBS[0] else _of_texts(form, model)
        others = [name for name in table.columns if name not in (*asked.a, asked.b, *asked.systems)]
        if model.task.reads_question:
            guessed = columns.guess_question(table)
            asked = replace(asked, question=form.one("Question", guessed, others))
        groupings = [name for name in _groupings(table) if name in others]
        asked = replace(asked, by=form.one("Group by", None, groupings))
    roles = {"A": asked.a, "B": [asked.b], "System": asked.systems, "Question": [asked.question]}
    if job == _JOBS[1]:
        _tell_of_systems(table, asked)
        asked = _with_judgements(form, asked)
    roles |= {"Gold": asked.gold, "Judgement": list(asked.ratings.values())}
    preview.show_rows(table, [(name, role) for role, named in roles.items() for name in named])
    if job == _JOBS[0] and neural.is_available():
        hint = "Optional: sentence-transformers/all-MiniLM-L6-v2"
        typed = st.text_input("Neural models to score too", placeholder=hint)
        asked = replace(asked, neural=typed.replace(",", " ").split())
    if not first_run.has_all_for(model):
        return
    if st.button(f"Analyse {table.size:,} rows", type="primary"):
        _check(asked, job)
        beginning.begin(table, resolve(table, asked, model), model)
        st.rerun()


def _of_scores(form: _Form) -> Request:
    offered, (a, b, gold) = form.table.columns, columns.guess_pair_and_gold(form.table)
    a, b = form.one("Text A", a, offered), form.one("Text B", b, offered)
    gold = form.one("Gold", gold, offered)
    others = [name for name in offered if name not in (a, b, gold)]
    guessed = columns.guess_scores(form.table, gold)
    systems = form.several("Systems (scores or labels)", guessed, others, 436)
    return Request("audit scores", [a] if a else [], b, [gold] if gold else [], systems)


def _of_texts(form: _Form, model: models.Model) -> Request:
    table, (first, _) = form.table, columns.guess_texts(form.table, None, None)
    label, guessed = "Text A (references)", [first] if first else []
    if model.task.joins_references:
        label, guessed = "Text A (source)", columns.guess_source(table) or guessed
    a = form.several(label, guessed, table.columns)
    others = [name for name in table.columns if name not in a]
    guess = outputs.guess(table, next(iter(a), None), a)
    systems = form.several("Systems (outputs)", guess.systems, others)
    return Request("audit outputs", a, None, (), systems)


def _tell_of_systems(table: Table, asked: Request) -> None:
    """Name the columns that could be systems and are not chosen, and say how runs are checked."""
    taken = [*asked.a, *asked.systems, asked.question, asked.by]
    if doubtful := outputs.guess(table, next(iter(asked.a), None), taken).doubtful:
        listed = ", ".join(f"“{name}”" for name in doubtful)
        notice(f"Not checked: {listed}. If that holds a system's outputs, add it under “Systems”.")
    for name in asked.a:
        if len(copies := dict.fromkeys(table.copies_of(name).values())) > 1:
            notice(f"Each run is checked against its own: {', '.join(copies)}.", "info")


def _with_judgements(form: _Form, asked: Request) -> Request:
    """Each system has its own box, so that the pairing is seen."""
    table, systems = form.table, asked.systems
    rated = [name for name in pairing.rating_columns(table) if name not in (*asked.a, *systems)]
    guessed = pairing.guess_ratings(table, systems)
    gold = columns.guess_pair_and_gold(table)[2]
    if gold and len(systems) == 1 and names.plain(gold) not in names.VAGUE_GOLD:
        guessed.setdefault(systems[0], gold)
    ratings, is_random = dict[str, str](), False
    with st.container(horizontal=True, vertical_alignment="bottom"):
        for place, system in enumerate(systems if rated else (), 1):
            chosen = st.selectbox(
                f"People's judgements of system {place}",
                rated,
                rated.index(guessed[system]) if guessed.get(system) in rated else None,
                lambda column, system=system: f"{system} ← {column}",
                placeholder=f"{system} ← none",
                width=323,
                **form.kept(f"judgements of {system}"),
            )
            ratings |= {system: chosen} if chosen else {}
        if any(not cell.strip() for column in ratings.values() for cell in table.column(column)):
            is_random = st.checkbox("The judged rows were drawn at random", **form.kept("random"))
    return replace(asked, ratings=ratings, is_sample_random=is_random)


def _check(asked: Request, job: str) -> None:
    if not asked.a or not (asked.gold and asked.b if job == _JOBS[0] else asked.systems):
        raise InputError("Choose a column for each text, and the gold or the outputs.")
    if any(Path(name).exists() or not _HUB_NAME.fullmatch(name) for name in asked.neural):
        raise InputError("Name a neural model as it is on huggingface.co: owner/name.")


def _groupings(table: Table) -> list[str]:
    by_column = zip(*(row.cells for row in table.rows()), strict=True)
    sizes = (len(set(cells)) for cells in by_column)
    return [name for name, size in zip(table.columns, sizes, strict=True) if size <= MOST_GROUPS]
