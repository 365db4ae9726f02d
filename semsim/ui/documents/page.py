"""Two versions of a document in, one redline out."""

import json
from functools import partial
from typing import Any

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
from semsim.workflows.documents.inline import readable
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
_leaving = st.components.v2.component("semsim_leaving", js=static("leaving.js"))


def show() -> None:
    review = session.current()
    with st.container(horizontal=True, vertical_alignment="center"):
        title("Documents", "Which edits change the meaning?")
        if review and review.work.done():
            _ways_to_start_again(review)
    if review is None:
        _inputs()
    elif not review.work.done():
        _progress(review)
    elif isinstance(error := review.work.exception(), SemsimError):
        notice(str(error), "error")
        _inputs()
    else:
        _results(review)
    with st.container(key="leaving"):
        _leaving(data={"asks": bool(review and review.classes)})


def _ways_to_start_again(review: Review) -> None:
    key = f"documents language {review.id}"

    def choose_language() -> None:
        language = st.session_state[key]
        st.session_state[key] = review.language  # it stays, if the visitor keeps the review
        session.request(partial(session.start, review.old, review.new, language))

    with st.container(horizontal=True, width="content", gap="xsmall"):
        if not review.work.exception():
            st.session_state.setdefault(key, review.language)
            _language_box(
                "Language",
                key=key,
                on_change=choose_language,
                width=135,
                label_visibility="collapsed",
            )
            st.button(
                "Swap",
                help="Take the old version as the new one, and the new as the old.",
                on_click=session.request,
                args=(partial(session.swap, review),),
            )
        st.button("Other documents", on_click=session.request, args=(session.close,))


def _language_box(placeholder: str, **options: Any) -> str | None:
    return st.selectbox(
        "Language",
        list(registry.LANGUAGES),
        index=None,
        format_func=lambda code: registry.LANGUAGES[code].title,
        placeholder=placeholder,
        **options,
    )


def _inputs() -> None:
    files = _versions()
    with st.container(horizontal=True, vertical_alignment="bottom"):
        language = _language_box("Automatic", width=170)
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
    elif estimate := review.estimator.estimate:
        st.progress(review.work.share, f"Reading the edits, {estimate.in_words} left")
    else:
        st.progress(review.work.share, "Finding the edits and reading them…")
    if st.button("Cancel"):
        session.close()
        st.rerun()
    fast_mode.suggest(review.estimator.estimate)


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
        _downloads(review, redline)
    with st.container():
        for warning in redline.warnings:
            notice(readable(warning))
        if review.fast != state.is_fast() and not redline.model.pipeline.encoder.is_multilingual:
            _offer_to_read_again(review)
    opened = _show_redline(review, redline)
    if session.is_waiting():
        _ask_before_discarding(len(review.classes))
    elif opened is not None:
        st.session_state.update(passage=-1, phrase="")
        _open(redline, opened)


def _offer_to_read_again(review: Review) -> None:
    """Show a button for it. It is not done unasked, since overruled classes would be lost."""
    st.button(
        f"These were read with {fast_mode.in_words(review.fast)}. "
        f"Read them again with {fast_mode.in_words(state.is_fast())}",
        on_click=session.request,
        args=(partial(session.start, review.old, review.new, review.language),),
    )


def _show_redline(review: Review, redline: Redline) -> int | None:
    """Show the redline, and return the place of the change that the visitor has just opened."""
    places = range(len(redline.changes))

    def overruled() -> None:
        for overrule in st.session_state["redline"].get("overrule") or []:
            match overrule:
                case [int(place), name] if place in places and name in CLASSES:
                    review.overrule(place, name)

    markup = redline_view.view(redline, is_live=True, overruled=review.original_classes)
    triggers = _component(
        key="redline",
        data={"markup": str(markup), "name": review.id},
        on_overrule_change=overruled,
        on_open_change=lambda: None,
    )
    opened = triggers.get("open")
    return opened if isinstance(opened, int) and opened in places else None


def _downloads(review: Review, redline: Redline) -> None:
    def as_json() -> str:
        return json.dumps(Diff(redline).to_dict(), ensure_ascii=False, indent=2)

    with (menu := st.popover("Download", key="documents download", on_change="rerun")):
        for_word = st.empty()
        comments = st.checkbox("Add semsim's verdicts as comments, which the other party can read")
        with st.container(horizontal=True):
            as_html = partial(redline_view.page, redline)
            st.download_button("↓ HTML", as_html, "redline.html", on_click="ignore")
            st.download_button("↓ JSON", as_json, "redline.json", on_click="ignore")
        st.caption("HTML and JSON always have the verdicts.")
    if menu.open:
        with for_word.container():
            _word_download(review, comments)


def _word_download(review: Review, comments: bool) -> None:
    """Offer the Word file. It is written first, so that its warning is seen before it is sent."""
    try:
        with st.spinner("Writing the Word file…"):
            content, warning = review.word_file(comments)
    except SemsimError as error:
        notice(str(error), "error")
        return
    if warning:
        notice(readable(warning))
    label = "↓ Word, with tracked changes"
    if comments:
        label += " and comments"
    st.download_button(label, content, "redline.docx", on_click="ignore")


@st.dialog("Discard your overrules?", on_dismiss=session.drop_waiting_step)
def _ask_before_discarding(count: int) -> None:
    noun = "change" if count == 1 else "changes"
    paragraph(
        f"You chose another class for {count:,} {noun}. That is lost if you go on. "
        "To have a record of it, go back and download the result first."
    )
    with st.container(horizontal=True):
        if st.button("Go back", type="primary"):
            session.drop_waiting_step()
            st.rerun()
        if st.button("Discard and go on", on_click=session.take_waiting_step):
            st.rerun()


@st.dialog("One change in Compare", width="large")
def _open(redline: Redline, place: int) -> None:
    paragraph(
        "A is the old version, and B is the new one. Compare reads them without the rest of the "
        "document, so its verdict may differ.",
        "sides",
    )
    old, new = redline_view.sentences_of(redline, redline.changes[place])
    try:
        explain(state.compare(old, new, redline.model))
    except SemsimError as error:
        notice(str(error), "error")
