"""Trains a model on an uploaded file, in the background."""

from collections import defaultdict
from dataclasses import dataclass
from typing import Any, NamedTuple

import streamlit as st

from semsim.api.examples import Examples, read_examples
from semsim.errors import InputError, SemsimError
from semsim.pipeline.scoring.models import training
from semsim.pipeline.scoring.models.recipes import RECIPES, find_recipe
from semsim.runtime.background import Background
from semsim.ui import languages, preview, state
from semsim.ui.markup import MODELS, notice
from semsim.ui.models import own_model
from semsim.workflows.tables import Roles, Table
from semsim.workflows.tables.columns import guess_pair_and_gold

_MOST_ROWS = 10_000


class _Choices(NamedTuple):
    """All that a result depends on."""

    upload: str
    a: str
    b: str
    gold: str
    labels: bool
    recipe: str
    language: str


@dataclass
class _Run:
    choices: _Choices
    work: Background
    is_collected: bool = False


def show() -> None:
    st.write(
        "Give pairs of texts with gold scores on any scale, or with labels such as *entailment*, "
        "*neutral* and *contradiction*. A few hundred are enough."
    )
    limit, choices = st.get_option("server.maxUploadSize"), None
    label = f"CSV, TSV, JSON, JSON Lines, XLSX or Parquet, up to {limit} MB"
    st.file_uploader(label, key="training uploader", on_change=_keep_upload)
    if files := st.session_state.get("training files"):
        try:
            table = preview.read(files, "training upload")
            choices = _form(table, f"{hash(files[0])} {table.summary} {table.sample[0]}")
        except SemsimError as error:
            notice(str(error), "error")
    if run := st.session_state.get("training"):
        _outcome(run, choices)
    if not run or run.work.done():  # or "Use it" would mean the earlier model
        own_model.show()


def _keep_upload() -> None:
    """The uploader forgets its file when another tab is shown."""
    file = st.session_state["training uploader"]
    st.session_state["training files"] = [(file.name, file.getvalue())] if file else []


def collect() -> None:
    """A model is taken up as soon as it is trained, whichever page is open."""
    run = st.session_state.get("training")
    if run and run.work.done() and not (run.is_collected or run.work.exception()):
        run.is_collected = True
        own_model.adopt(run.work.result())


def _form(table: Table, upload: str) -> _Choices | None:
    if table.size > _MOST_ROWS:
        raise InputError(
            f"This page trains on up to {_MOST_ROWS:,} rows. For more, use `semsim train`."
        )
    guess, columns = guess_pair_and_gold(table), table.columns

    def kept(name: str) -> dict[str, Any]:
        return {"key": f"training {name} {hash(tuple(columns))}", "persist_state": "session"}

    with st.container(horizontal=True, vertical_alignment="bottom"):
        a, b, gold = (
            st.selectbox(
                label, columns, columns.index(name) if name else None, width=200, **kept(label)
            )
            for label, name in zip(("Text A", "Text B", "Gold"), guess, strict=True)
        )
        recipe = st.selectbox("Recipe", RECIPES, width=240, **kept("recipe"))
        language = languages.both_menus("training language", "A", "B")
        labels = st.checkbox(
            "Numbers are labels", help="As where 0, 1 and 2 stand for classes.", **kept("labels")
        )
    preview.show_rows(table, [(a, "A"), (b, "B"), (gold, "Gold")])
    if not (a and b and gold):
        st.write("Choose the columns of the two texts and of the gold.")
        return None
    chosen = find_recipe(recipe, None, language, state.is_fast())
    examples = read_examples(table, Roles(a, b, gold), labels, chosen.pipeline)
    _left_out(examples)

    choices = _Choices(upload, a, b, gold, labels, recipe, language)
    origin = f"trained on {len(examples.texts):,} rows of {table.name}"

    def train(work: Background) -> own_model.OwnModel:
        model = training.train(chosen, examples.texts, examples.gold, progress=work.report)
        return own_model.from_training(model, origin)

    running = "training" in st.session_state and not st.session_state["training"].work.done()
    if st.button(f"Train on {len(examples.texts):,} rows", type="primary", disabled=running):
        st.session_state["training"] = _Run(choices, Background(train))
    return choices


def _left_out(examples: Examples) -> None:
    rows = defaultdict(list)
    for row, reason in examples.left_out.items():
        rows[reason].append(row)
    if rows:
        st.html(MODELS.left_out(len(examples.left_out), examples.rows, list(rows.items())))


def _outcome(run: _Run, choices: _Choices | None) -> None:
    """Results and errors show only beside the choices that they came from. The model stays."""
    if not run.work.done():
        _progress(run.work)
        return
    try:
        own = run.work.result()
    except SemsimError as error:
        if run.choices == choices:
            notice(str(error), "error")
        return
    collect()
    if run.choices == choices:
        notice(f"Cross-validation: {own.model.about.cross_validation}.", "info")


@st.fragment(run_every=0.5)
def _progress(work: Background) -> None:
    if work.done():
        st.rerun()
    st.progress(min(work.share, 1.0), "Training…")
