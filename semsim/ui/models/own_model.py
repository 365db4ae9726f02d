"""Trains a model on an uploaded file, in the background, for this visitor alone."""

import tempfile
from pathlib import Path

import streamlit as st

from semsim import api, models
from semsim.errors import InputError
from semsim.models.recipes import RECIPES
from semsim.runtime.background import Background
from semsim.tables import Table, guess_columns
from semsim.ui import state
from semsim.ui.markup import notice
from semsim.ui.uploads import read_upload

_MOST_ROWS = 10_000


def show() -> None:
    st.write(
        "Give pairs of texts with gold scores on any scale, or labels. A few hundred are enough."
    )
    limit = st.get_option("server.maxUploadSize")
    if file := st.file_uploader(f"CSV, TSV, JSON, JSON Lines, XLSX or Parquet, up to {limit} MB"):
        _form(read_upload([(file.name, file.getvalue())]))
    training = st.session_state.get("training")
    if training and not training.done():
        _progress(training)
    elif training:
        model, content, rows = training.result()
        st.session_state["own model"] = model
        pairs, results = model.about.training_pairs, model.about.cross_validation
        notice(
            f"Trained on {pairs:,} of {rows:,} rows. Cross-validation: {results}.",
            "info",
        )
        with st.container(horizontal=True):
            if st.button("Use it on the Compare page", type="primary"):
                st.session_state["model"] = state.OWN_MODEL
                st.switch_page(st.session_state["home page"])
            st.download_button("↓ Model file", content, "own.semsim", on_click="ignore")
        st.caption(
            "It lasts for this visit. Download it to keep it, and use it with --model own.semsim."
        )


def _form(table: Table) -> None:
    if table.size > _MOST_ROWS:
        raise InputError(
            f"This page trains on up to {_MOST_ROWS:,} rows. For more, use `semsim train`."
        )
    guess, columns = guess_columns(table), table.columns
    with st.container(horizontal=True):
        a, b, gold = (
            st.selectbox(label, columns, columns.index(name) if name else None, width=200)
            for label, name in (("Text A", guess.a), ("Text B", guess.b), ("Gold", guess.gold))
        )
        recipe = st.selectbox("Recipe", RECIPES, width=240)

    def train(work: Background) -> tuple[models.Model, bytes, int]:
        model = api.train(table, recipe, a=a, b=b, gold=gold, progress=work.report)
        with tempfile.TemporaryDirectory() as folder:
            model.save(path := Path(folder, "own.semsim"))
            return models.load(path), path.read_bytes(), table.size

    running = "training" in st.session_state and not st.session_state["training"].done()
    if st.button(
        f"Train on {table.size:,} rows", type="primary", disabled=running or not (a and b and gold)
    ):
        st.session_state["training"] = Background(train)


@st.fragment(run_every=0.5)
def _progress(training: Background) -> None:
    if training.done():
        st.rerun()
    st.progress(min(training.share, 1.0), "Training…")
