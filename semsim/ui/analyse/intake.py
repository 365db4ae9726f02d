"""The start of the Analyse page: the samples, and the box that takes an upload."""

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from semsim.ui import preview
from semsim.ui.analyse import beginning, column_form, session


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
    _sample_buttons(left, beginning.SCORE_SAMPLES)
    _sample_buttons(right, beginning.TEXT_SAMPLES)
    st.file_uploader(
        "CSV, TSV, JSON, JSON Lines, XLSX or Parquet; two runs, or two tables to join; or several "
        "text files with one text a line, the reference first. "
        f"At most {st.get_option('server.maxUploadSize')} MB a file",
        accept_multiple_files=True,
        key="uploader",
        on_change=_keep_upload,
    )
    if files := st.session_state.get("analyse files"):
        column_form.show(preview.read(files, "analyse upload", is_audit=True))


def _sample_buttons(column: DeltaGenerator, samples: dict[str, beginning.SampleFile]) -> None:
    buttons = column.container(horizontal=True)
    for label, sample in samples.items():
        if sample.model in beginning.CHECKS:
            buttons.button(
                label,
                on_click=beginning.open_sample,
                args=[sample],
                help="Made up, and model-labelled.",
            )


def _keep_upload() -> None:
    """Copy the upload into the session, since the uploader forgets its files at a page switch."""
    session.switch_to(None)
    files = [(file.name, file.getvalue()) for file in st.session_state["uploader"]]
    st.session_state["analyse files"] = files
