"""The start of the Analyse page: the samples, and the box that takes an upload."""

import streamlit as st

from semsim.ui import preview
from semsim.ui.analyse import beginning, column_form, session


def show() -> None:
    files = st.session_state.get("analyse files")
    st.markdown(
        "Upload a table with a reference, a source or a right answer in each row, and a column of "
        "outputs for each system. **Exports of other tools are welcome as they are:** promptfoo, "
        "DeepEval, Ragas, LangSmith, Inspect, lm-evaluation-harness, and OpenAI's and Anthropic's "
        "batches."
    )
    st.file_uploader(
        "One file, or two runs to compare",
        accept_multiple_files=True,
        key="uploader",
        on_change=_keep_upload,
        help="CSV, TSV, JSON, JSON Lines, XLSX or Parquet; two runs, or two tables to join; or "
        "several text files with one text a line, the reference first.",
    )
    if files:
        column_form.show(preview.read(files, "analyse upload", is_audit=True))
        return
    st.markdown("**Or try a sample** of generated text, which is made up and model-labelled.")
    _sample_buttons(beginning.TEXT_SAMPLES)
    st.markdown(
        "**Testing a similarity model?** Give pairs of texts, gold scores, and a column of scores "
        "for each system, on any scale."
    )
    _sample_buttons(beginning.SCORE_SAMPLES)


def _sample_buttons(samples: dict[str, beginning.SampleFile]) -> None:
    with st.container(horizontal=True):
        for label, sample in samples.items():
            st.button(label, on_click=beginning.open_sample, args=[sample])


def _keep_upload() -> None:
    """Copy the upload into the session, since the uploader forgets its files at a page switch."""
    session.switch_to(None)
    files = [(file.name, file.getvalue()) for file in st.session_state["uploader"]]
    st.session_state["analyse files"] = files
