"""Takes a file, previews it, and lets the visitor correct the guessed columns."""

import re
from pathlib import Path
from typing import Any

import streamlit as st

from semsim import models, resources
from semsim.errors import InputError
from semsim.evaluation import neural
from semsim.evaluation.candidates import MOST_GROUPS
from semsim.evaluation.plan import Plan, guess_outputs, guess_scores, make_plan
from semsim.evaluation.store import SavedAnalysis
from semsim.tables import Table, guess_columns, numbers, read_table
from semsim.tables.columns import gold_candidates, usable
from semsim.ui import preview
from semsim.ui.analyse import session

_SAMPLES = {
    "Sample: two similarity models": ("similarity-models.csv", ["word_overlap", "embedding"]),
    "Sample: two rewriting systems": ("generated-text.csv", ["system_a", "system_b"]),
}
_JOBS = ("Audit a similarity model", "Audit generated text")
_HUB_NAME = re.compile(r"\w[\w.-]*/\w[\w.-]*")


def show() -> None:
    left, right = st.columns(2)
    left.markdown(
        "**Audit a similarity model.** Give pairs of texts, gold scores, and a column of scores "
        "for each system, on any scale."
    )
    right.markdown(
        "**Audit generated text.** Give a reference, and a column of outputs for each system: "
        "translations, summaries or paraphrases."
    )
    for column, (label, sample) in zip((left, right), _SAMPLES.items(), strict=True):
        column.button(
            label, on_click=_open_sample, args=sample, help="Made up, and model-labelled."
        )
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


def _confirm(table: Table) -> None:
    guess, columns = guess_columns(table), table.columns
    has_gold = bool(gold_candidates(table, (guess.a, guess.b)))

    def kept(label: str) -> dict[str, Any]:
        return {"key": f"analyse {label} {hash(tuple(columns))}", "persist_state": "session"}

    def pick(label: str, guessed: str | None, options: list[str] = columns) -> str | None:
        index = options.index(guessed) if guessed in options else None
        return st.selectbox(label, options, index, placeholder="None", width=210, **kept(label))

    job = st.radio("Job", _JOBS, int(not has_gold), horizontal=True, **kept("job"))
    has_gold = job == _JOBS[0]
    b = gold = None
    with st.container(horizontal=True):
        a = pick("Text A" if has_gold else "Text A (reference)", guess.a)
        if has_gold:
            b, gold = pick("Text B", guess.b), pick("Gold", guess.gold)
        others = [name for name in columns if name not in (a, b, gold)]
        guessed = guess_scores(table, gold) if has_gold else guess_outputs(table, a)
        label = "Systems (scores or labels)" if has_gold else "Systems (outputs)"
        default = [name for name in guessed if name in others]
        systems = st.multiselect(label, others, default, width=436, **kept(label))
        by = pick("Group by", None, [name for name in _groupings(table) if name in others])
    roles = [(a, "A"), (b, "B"), (gold, "Gold"), *((name, "System") for name in systems)]
    preview.show_rows(table, roles)
    names = []
    if has_gold and neural.is_available():
        hint = "Optional: sentence-transformers/all-MiniLM-L6-v2"
        typed = st.text_input("Neural models to score too", placeholder=hint)
        names = typed.replace(",", " ").split()
    if st.button(f"Analyse {table.size:,} rows", type="primary"):
        if not a or not (gold and b if has_gold else systems):
            raise InputError("Choose a column for each text, and the gold or the outputs.")
        if any(Path(name).exists() or not _HUB_NAME.fullmatch(name) for name in names):
            raise InputError("Name a neural model as it is on huggingface.co: owner/name.")
        if has_gold:
            _begin(table, make_plan(table, a, b, gold, systems, names, by))
        else:
            outputs = [usable(table, name) for name in systems]
            _begin(table, Plan(usable(table, a), None, None, outputs, (), by))
        st.rerun()


def _groupings(table: Table) -> list[str]:
    columns = zip(*(row.cells for row in table.rows()), strict=True)
    sizes = (len(set(cells)) for cells in columns)
    return [name for name, size in zip(table.columns, sizes, strict=True) if size <= MOST_GROUPS]


def _open_sample(name: str, systems: list[str]) -> None:
    table = read_table(resources.PACKAGE_DATA / "samples" / name)
    _begin(table, make_plan(table, systems=systems))


def _begin(table: Table, plan: Plan) -> None:
    model = models.load()
    if plan.gold and not numbers.is_numeric(gold := table.column(plan.gold)):
        entailment = models.load("entailment")
        if set(numbers.parse_labels(gold)) <= {"", "entailment", "neutral", "contradiction"}:
            model = entailment
        elif not plan.systems:
            raise InputError("The gold holds labels. Choose a column of predicted labels too.")
    saved = SavedAnalysis.create(table, plan, model)
    session.switch_to(saved)
    session.start(saved)
