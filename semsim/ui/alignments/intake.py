"""The start of the Alignments page: the sample, and the boxes that take the files."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

import streamlit as st

from semsim.errors import InputError
from semsim.ui import languages
from semsim.ui.alignments import session
from semsim.ui.markup import ALIGNMENTS, notice, paragraph
from semsim.ui.preview import ENCODINGS
from semsim.ui.uploads import Files, on_disk
from semsim.workflows.alignments import summary
from semsim.workflows.alignments.corpus import Corpus
from semsim.workflows.alignments.sample import saved_sample
from semsim.workflows.alignments.scoreboard import Scoreboard
from semsim.workflows.alignments.store import SavedAlignments
from semsim.workflows.alignments.texts import read_texts

_HEADER_CHOICES = {True: "The first row", False: "There is no header"}


class _Upload(NamedTuple):
    """The files, and all that the visitor has said about how to read them."""

    texts: Files
    gold: Files
    systems: Files
    one_based: bool | None
    one_based_systems: Sequence[int]
    """Their places among `systems`."""
    text_options: dict[str, Any]


class _Read(NamedTuple):
    """What an upload holds, and the sentences that say how it was read."""

    board: Scoreboard
    summary: str
    notes: Sequence[str]


def show() -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        st.button("Open the sample", on_click=lambda: session.switch_to(saved_sample()))
        st.caption("English and French sentences, with two aligners and model-labelled gold links.")
    texts_column, gold_column, systems_column = st.columns(3)
    with texts_column:
        texts = _files("Texts", is_several=True)
        st.caption(
            "A pair on each line, as `the house ||| la maison`. Or two files with a text on each "
            "line, a table, or CoNLL-U. Texts alone are enough to correct semsim's links."
        )
        text_options = _text_options()
    with gold_column:
        gold = _files("Gold", is_several=False)
        st.caption(
            "Optional: people's links, with a line for each pair. `2-3` links word 2 of A to word "
            "3 of B, and `2p3` says that this is only possible."
        )
        first = st.segmented_control(
            "Gold counts from",
            (0, 1),
            help="The number that its links give a sentence's first word.",
            **session.kept("gold from"),
        )
    with systems_column:
        systems = _files("Systems", is_several=True)
        st.caption(
            "Optional: other aligners' links in the same format, with a file for each. "
            "semsim adds its own."
        )
        from_one = _systems_from_one(systems)
    if texts:
        one_based = None if first is None else first == 1
        _offer(_read_once(_Upload(texts, gold, systems, one_based, from_one, text_options)))


def _files(label: str, is_several: bool) -> Files:
    """Show an upload box, and return its files.

    They are copied into the session, since the box forgets them at a page switch.
    """
    box_key = f"alignments box {label}"
    files_key = f"alignments files {label}"

    def keep() -> None:
        if box_key not in st.session_state:  # the files have just been opened
            return
        uploaded = st.session_state[box_key]
        listed = uploaded if is_several else filter(None, [uploaded])
        st.session_state[files_key] = [(file.name, file.getvalue()) for file in listed]

    if st.file_uploader(label, accept_multiple_files=is_several, key=box_key, on_change=keep):
        keep()  # a quick click may have cut short the run that was to call it
    files = st.session_state.get(files_key, [])
    if files and not st.session_state[box_key]:
        with st.container(horizontal=True, vertical_alignment="center"):
            paragraph(", ".join(name for name, _ in files))
            st.button("Remove", f"{box_key} remove", on_click=keep)
    return files


def _text_options() -> dict[str, Any]:
    """Show the boxes that overrule how the texts are read, and return `read_texts`'s options."""
    with st.expander("Columns and encoding"):
        options: dict[str, Any] = {}
        for name, label in {
            "a": "Text A",
            "b": "Text B",
            "sheet": "Sheet",
            "join": "Join on",
        }.items():
            options[name] = (
                st.text_input(label, placeholder="Automatic", **session.kept(name)) or None
            )
        options["header"] = _menu("Header row", _HEADER_CHOICES)
        options["encoding"] = _menu("Encoding", ENCODINGS)
    return options


def _menu(label: str, titles: dict[Any, str]) -> Any:
    return st.selectbox(
        label,
        titles,
        index=None,
        format_func=lambda option: titles[option],
        placeholder="Automatic",
        **session.kept(label),
    )


def _systems_from_one(systems: Files) -> list[int]:
    names = [f"{number}. {name}" for number, (name, _) in enumerate(systems, 1)]
    chosen = st.multiselect(
        "Systems that count from 1", names, placeholder="None", **session.kept("systems from 1")
    )
    return [place for place, name in enumerate(names) if name in chosen]


def _read_once(upload: _Upload) -> _Read:
    """Return what the upload holds. It is read again only if a file or an option changes."""
    earlier, outcome = st.session_state.get("alignments read", (None, None))
    if upload != earlier:
        with st.spinner("Reading the files…"):
            try:
                outcome = _read(upload)
            except InputError as error:
                outcome = str(error)
        st.session_state["alignments read"] = upload, outcome
    if isinstance(outcome, str):
        raise InputError(outcome)
    return outcome


def _read(upload: _Upload) -> _Read:
    if len(upload.texts) > 2:
        raise InputError("Give the texts as one file, or as one for A and one for B.")
    with on_disk([*upload.texts, *upload.gold, *upload.systems]) as paths:
        text_paths = paths[: len(upload.texts)]
        gold = paths[len(upload.texts)] if upload.gold else None
        systems = paths[len(upload.texts) + len(upload.gold) :]
        from_one = [systems[place] for place in upload.one_based_systems]
        from_zero = [path for path in systems if path not in from_one]
        try:
            texts = read_texts(*text_paths, **upload.text_options)
            board = Scoreboard.read(Corpus.of(texts), gold, from_zero, upload.one_based, from_one)
        except InputError as error:
            raise InputError(_without_folders(str(error), paths)) from error
    doubts = [_without_folders(doubt, paths) for doubt in board.doubts]
    return _Read(replace(board, doubts=doubts), texts.summary, texts.notes)


def _without_folders(message: str, paths: Sequence[Path]) -> str:
    """Return the message with the uploads' names in the place of their paths on the server."""
    for path in paths:
        message = message.replace(str(path), path.name)
    return message


def _offer(read: _Read) -> None:
    """Say what was read, and show the button that opens it."""
    board = read.board
    paragraph(f"{read.summary} {summary.extent(board)}" if len(board.gold) else read.summary)
    if board.links:
        paragraph(f"Other aligners: {', '.join(board.links)}.")
    for note in read.notes:
        notice(note, "info")
    for warning in board.warnings:
        notice(warning)
    a, b = next(filter(all, board.corpus.pairs), board.corpus.pairs[0])
    st.html(ALIGNMENTS.texts(a, b))
    has_links = bool(len(board.gold) or board.links)
    with st.container(horizontal=True, vertical_alignment="bottom", gap="medium"):
        language = languages.both_menus("alignments language", "A", "B")
        cuts_words = False
        if not has_links:
            is_uncut = board.corpus.seems_uncut
            cuts_words = st.checkbox(
                "Cut the texts into words",
                is_uncut,
                help="Otherwise the words are what white space separates.",
                **session.kept(f"cuts words {is_uncut}"),
            )
        view = None if has_links else session.CORRECT
        st.button(
            "Open these texts",
            type="primary",
            on_click=lambda: session.switch_to(
                SavedAlignments.create(board, language, cuts_words), view
            ),
        )
