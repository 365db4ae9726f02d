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

# Training shares the server with other visitors, so larger files go to `semsim train`.
_MOST_ROWS = 10_000


class _Choices(NamedTuple):
    """All that the result of a training depends on."""

    upload: str
    a: str
    b: str
    gold: str
    labels: bool
    recipe: str
    language: str


@dataclass
class _TrainingRun:
    """A training in the background, and whether its model has become the visitor's yet."""

    choices: _Choices
    work: Background
    is_collected: bool = False


def show() -> None:
    st.write(
        "Give pairs of texts with gold scores on any scale, or with labels such as *entailment*, "
        "*neutral* and *contradiction*. A few hundred are enough."
    )
    limit = st.get_option("server.maxUploadSize")
    label = f"CSV, TSV, JSON, JSON Lines, XLSX or Parquet, up to {limit} MB"
    st.file_uploader(label, key="training uploader", on_change=_keep_upload)
    choices = None
    if files := st.session_state.get("training files"):
        try:
            table = preview.read(files, "training upload")
            choices = _form(table, f"{hash(files[0])} {table.summary} {table.sample[0]}")
        except SemsimError as error:
            notice(str(error), "error")
    run = st.session_state.get("training")
    if run:
        _outcome(run, choices)
    if not run or run.work.done():  # or "Use it" would mean the earlier model
        own_model.show()


def _keep_upload() -> None:
    """Copy the upload into the session, since the uploader forgets it when another tab is shown."""
    file = st.session_state["training uploader"]
    st.session_state["training files"] = [(file.name, file.getvalue())] if file else []


def collect() -> None:
    """Make a newly trained model the visitor's, whichever page is open."""
    run = st.session_state.get("training")
    if run and run.work.done() and not (run.is_collected or run.work.exception()):
        run.is_collected = True
        own_model.adopt(run.work.result())


def _form(table: Table, upload: str) -> _Choices | None:
    """Show the form and its button. Return the choices, or None while a column is missing."""
    if table.size > _MOST_ROWS:
        raise InputError(
            f"This page trains on up to {_MOST_ROWS:,} rows. For more, use `semsim train`."
        )
    guessed_a, guessed_b, guessed_gold = guess_pair_and_gold(table)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        a = _choose_column(table, "Text A", guessed_a)
        b = _choose_column(table, "Text B", guessed_b)
        gold = _choose_column(table, "Gold", guessed_gold)
        recipe = st.selectbox("Recipe", RECIPES, width=240, **_kept(table, "recipe"))
        language = languages.both_menus("training language", "A", "B", detects=False)
        labels = st.checkbox(
            "Numbers are labels",
            help="As where 0, 1 and 2 stand for classes.",
            **_kept(table, "labels"),
        )
    preview.show_rows(table, [(a, "A"), (b, "B"), (gold, "Gold")])
    if not (a and b and gold):
        st.write("Choose the columns of the two texts and of the gold.")
        return None
    choices = _Choices(upload, a, b, gold, labels, recipe, language)
    _offer_training(table, choices)
    return choices


def _kept(table: Table, name: str) -> dict[str, Any]:
    """Return the arguments that make a widget keep its choice while the columns stay the same."""
    return {"key": f"training {name} {hash(tuple(table.columns))}", "persist_state": "session"}


def _choose_column(table: Table, label: str, guessed: str | None) -> str | None:
    index = table.columns.index(guessed) if guessed else None
    return st.selectbox(label, table.columns, index, width=200, **_kept(table, label))


def _offer_training(table: Table, choices: _Choices) -> None:
    recipe = find_recipe(choices.recipe, None, choices.language, state.is_fast())
    roles = Roles(choices.a, choices.b, choices.gold)
    examples = read_examples(table, roles, choices.labels, recipe.pipeline)
    _left_out(examples)
    origin = f"trained on {len(examples.texts):,} rows of {table.name}"

    def train(work: Background) -> own_model.OwnModel:
        model = training.train(recipe, examples.texts, examples.gold, progress=work.report)
        return own_model.from_training(model, origin)

    is_running = "training" in st.session_state and not st.session_state["training"].work.done()
    if st.button(f"Train on {len(examples.texts):,} rows", type="primary", disabled=is_running):
        st.session_state["training"] = _TrainingRun(choices, Background(train))


def _left_out(examples: Examples) -> None:
    """List the rows that cannot be trained on, by the reason."""
    rows_by_reason = defaultdict(list)
    for row, reason in examples.left_out.items():
        rows_by_reason[reason].append(row)
    if rows_by_reason:
        reasons = list(rows_by_reason.items())
        st.html(MODELS.left_out(len(examples.left_out), examples.rows, reasons))


def _outcome(run: _TrainingRun, choices: _Choices | None) -> None:
    """Show a training's progress, result or error.

    The last two show only beside the choices that they came from, but the model stays.
    """
    if not run.work.done():
        _progress(run.work)
        return
    try:
        trained = run.work.result()
    except SemsimError as error:
        if run.choices == choices:
            notice(str(error), "error")
        return
    collect()
    if run.choices == choices:
        notice(f"Cross-validation: {trained.model.about.cross_validation}.", "info")


@st.fragment(run_every=0.5)
def _progress(work: Background) -> None:
    if work.done():
        st.rerun()
    st.progress(min(work.share, 1.0), "Training…")
