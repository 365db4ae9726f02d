"""Two versions of a document in, one redline out."""

import json
from collections.abc import Callable
from functools import partial

import streamlit as st

from semsim import resources
from semsim.api.documents import Diff
from semsim.errors import SemsimError
from semsim.lang import registry
from semsim.render import redline_view
from semsim.render.html import source
from semsim.ui import fast_mode, state
from semsim.ui.compare.page import explain
from semsim.ui.documents import session
from semsim.ui.documents.session import Review
from semsim.ui.markup import notice, paragraph, static, title
from semsim.workflows.documents.edits import CLASSES
from semsim.workflows.documents.reading import File, file_of
from semsim.workflows.documents.redline import Redline

_SIDES = ("Old", "New")

_component = st.components.v2.component(
    "semsim_redline",
    html="<div class='box' style='--top: 3.7rem'></div>",
    css=source("redline.css"),
    js=source("redline.js") + static("documents.js"),
)


def show() -> None:
    review = session.current()
    with st.container(horizontal=True, vertical_alignment="center"):
        title("Documents", "Which edits change the meaning?")
        if review and review.work.done():
            st.button("Other documents", on_click=session.close)
    if review is None:
        _inputs()
    elif not review.work.done():
        _progress(review)
    elif isinstance(error := review.work.exception(), SemsimError):
        notice(str(error), "error")
        _inputs()
    else:
        _results(review)


def _inputs() -> None:
    ways = ("Upload two files", session.PASTED)
    way = st.radio("Versions", ways, horizontal=True, key="documents way", persist_state="session")
    files = []
    for column, side in zip(st.columns(2), _SIDES, strict=True):
        label = f"{side} version"
        if way == session.PASTED:
            text = column.text_area(
                label, height=300, key=f"documents {side}", persist_state="session"
            )
            files.append(File(f"The {label.lower()}", text))
        elif upload := column.file_uploader(f"{label}: DOCX, PDF, Markdown, HTML or text"):
            files.append(File(upload.name, upload.getvalue()))
    with st.container(horizontal=True, vertical_alignment="bottom"):
        titles = {code: own.title for code, own in registry.LANGUAGES.items()}
        language = st.selectbox(
            "Language", titles, None, titles.__getitem__, placeholder="Automatic", width=170
        )
        if st.button("Compare the versions", type="primary", disabled=len(files) < 2):
            session.start(files[0], files[1], language)
            st.rerun()
        st.button("Sample: a service agreement", on_click=_open_sample, help="Made up.")
    st.caption("Nothing is stored on the server. Download the result before you close this page.")


def _open_sample() -> None:
    folder = resources.PACKAGE_DATA / "samples"
    old, new = (file_of(folder / f"agreement-{side.lower()}.md", "") for side in _SIDES)
    session.start(old, new, None)


@st.fragment(run_every=0.5)
def _progress(review: Review) -> None:
    if review.work.wait(0.1):
        st.rerun()
    downloads = filter(None, map(resources.progress, resources.CATALOGUE.values()))
    share, doing = review.work.share, "Finding the edits and reading them…"
    if fetched := next((own for own in downloads if own < 1), None):
        share, doing = fetched, "Downloading what this language needs. That happens only once…"
    st.progress(share, doing)
    if st.button("Cancel"):
        session.close()
        st.rerun()


def _results(review: Review) -> None:
    redline = review.result
    with st.container(horizontal=True, vertical_alignment="center"):
        paragraph(redline.summary, "summary")
        _downloads(review)
    with st.container():
        for warning in redline.warnings:
            notice(warning)
        # Not by itself, since the classes that the visitor has overruled would be lost.
        if review.fast != state.is_fast() and not redline.model.pipeline.encoder.is_multilingual:
            st.button(
                f"These were read with {fast_mode.in_words(review.fast)}. "
                f"Read them again with {fast_mode.in_words(state.is_fast())}",
                on_click=session.start,
                args=(review.old, review.new, review.language),
            )

    def overruled() -> None:
        match st.session_state["redline"].get("overrule"):
            case [int(place), name] if 0 <= place < len(redline.changes) and name in CLASSES:
                review.classes[place] = name

    data = {"markup": str(redline_view.view(redline, is_live=True)), "name": review.id}
    asked = _component(
        key="redline", data=data, on_overrule_change=overruled, on_open_change=lambda: None
    )
    if isinstance(place := asked.get("open"), int) and 0 <= place < len(redline.changes):
        st.session_state.update(passage=-1, phrase="")
        _open(redline, place)


def _downloads(review: Review) -> None:
    writers: dict[str, tuple[str, Callable[[Diff], str | bytes]]] = {
        "Word, with tracked changes": ("docx", Diff.to_docx),
        "HTML": ("html", Diff.to_html),
        "JSON": ("json", lambda diff: json.dumps(diff.to_dict(), ensure_ascii=False, indent=2)),
    }
    for label, (kind, write) in writers.items():
        made = partial(write, Diff(review.result))
        st.download_button(f"↓ {label}", made, f"redline.{kind}", on_click="ignore")


@st.dialog("One change in Compare", width="large")
def _open(redline: Redline, place: int) -> None:
    paragraph("A is the old version, and B is the new one.", "sides")
    try:
        explain(state.compare(*redline.changes[place].as_read, redline.model))
    except SemsimError as error:
        notice(str(error), "error")
