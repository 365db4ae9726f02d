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
_UPLOADED = "Upload two files"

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
    files = _versions()
    with st.container(horizontal=True, vertical_alignment="bottom"):
        language = st.selectbox(
            "Language",
            list(registry.LANGUAGES),
            index=None,
            format_func=lambda code: registry.LANGUAGES[code].title,
            placeholder="Automatic",
            width=170,
        )
        if st.button("Compare the versions", type="primary", disabled=len(files) < 2):
            session.start(files[0], files[1], language)
            st.rerun()
        st.button("Sample: a service agreement", on_click=_open_sample, help="Made up.")
    st.caption("Nothing is stored on the server. Download the result before you close this page.")


def _versions() -> list[File]:
    """Show the boxes for both versions, and return those that have been given."""
    ways = (_UPLOADED, session.PASTED)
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
    return files


def _open_sample() -> None:
    folder = resources.PACKAGE_DATA / "samples"
    old = file_of(folder / "agreement-old.md", "")
    new = file_of(folder / "agreement-new.md", "")
    session.start(old, new, None)


@st.fragment(run_every=0.5)
def _progress(review: Review) -> None:
    if review.work.wait(0.1):
        st.rerun()
    if downloaded := _running_download():
        st.progress(downloaded, "Downloading what this language needs. That happens only once…")
    else:
        st.progress(review.work.share, "Finding the edits and reading them…")
    if st.button("Cancel"):
        session.close()
        st.rerun()


def _running_download() -> float | None:
    """Return the share that has arrived of a resource that is being downloaded, if one is."""
    for resource in resources.CATALOGUE.values():
        share = resources.progress(resource)
        if share and share < 1:
            return share
    return None


def _results(review: Review) -> None:
    redline = review.result
    with st.container(horizontal=True, vertical_alignment="center"):
        paragraph(redline.summary, "summary")
        _downloads(review)
    with st.container():
        for warning in redline.warnings:
            notice(warning)
        if review.fast != state.is_fast() and not redline.model.pipeline.encoder.is_multilingual:
            _offer_to_read_again(review)
    _show_redline(review, redline)


def _offer_to_read_again(review: Review) -> None:
    """Show a button for it. It is not done unasked, since overruled classes would be lost."""
    st.button(
        f"These were read with {fast_mode.in_words(review.fast)}. "
        f"Read them again with {fast_mode.in_words(state.is_fast())}",
        on_click=session.start,
        args=(review.old, review.new, review.language),
    )


def _show_redline(review: Review, redline: Redline) -> None:
    """Show the redline, in which the visitor can overrule a change's class or open the change."""

    def overruled() -> None:
        match st.session_state["redline"].get("overrule"):
            case [int(place), name] if 0 <= place < len(redline.changes) and name in CLASSES:
                review.classes[place] = name

    data = {"markup": str(redline_view.view(redline, is_live=True)), "name": review.id}
    triggers = _component(
        key="redline", data=data, on_overrule_change=overruled, on_open_change=lambda: None
    )
    opened = triggers.get("open")
    if isinstance(opened, int) and 0 <= opened < len(redline.changes):
        st.session_state.update(passage=-1, phrase="")
        _open(redline, opened)


def _downloads(review: Review) -> None:
    writers: dict[str, tuple[str, Callable[[Diff], str | bytes]]] = {
        "Word, with tracked changes": ("docx", Diff.to_docx),
        "HTML": ("html", Diff.to_html),
        "JSON": ("json", lambda diff: json.dumps(diff.to_dict(), ensure_ascii=False, indent=2)),
    }
    for label, (suffix, writer) in writers.items():
        write = partial(writer, Diff(review.result))
        st.download_button(f"↓ {label}", write, f"redline.{suffix}", on_click="ignore")


@st.dialog("One change in Compare", width="large")
def _open(redline: Redline, place: int) -> None:
    paragraph("A is the old version, and B is the new one.", "sides")
    try:
        explain(state.compare(*redline.changes[place].as_read, redline.model))
    except SemsimError as error:
        notice(str(error), "error")
