"""The download buttons of saved alignments."""

from functools import partial

import streamlit as st

from semsim.ui.alignments import session
from semsim.ui.markup import paragraph
from semsim.workflows.alignments import correcting
from semsim.workflows.alignments.links import Links
from semsim.workflows.alignments.scoreboard import Scoreboard
from semsim.workflows.alignments.scoring import SEMSIM
from semsim.workflows.alignments.store import SavedAlignments
from semsim.workflows.tables.table import counted


def show(saved: SavedAlignments, board: Scoreboard) -> None:
    """Show the popover of downloads. A file is made at the click, from what is saved then."""
    popover = st.popover("Export", key="alignments downloads", on_change="rerun")
    if not popover.open:
        return
    start = session.start(board)
    size = len(board.corpus)
    with popover:
        everything = f"All {counted(size, 'pair')}. One that is not checked has "
        everything += f"{session.starts(board)[start]}."
        if start == SEMSIM and not session.has_semsim(board):
            everything += f" semsim has aligned {saved.scored():,} so far."
        paragraph(everything)
        _buttons(saved, board, start, only_checked=False)
        if checked := saved.checked():
            paragraph(f"Only the {counted(len(checked), 'checked pair')}, as a gold standard.")
            _buttons(saved, board, start, only_checked=True)
        st.caption("Links are in Pharaoh format and count from 0: `2-3` is sure, `2p3` possible.")


def _buttons(saved: SavedAlignments, board: Scoreboard, start: str, only_checked: bool) -> None:
    writers = {
        "links": partial(_links, saved, board, start, only_checked),
        "texts": partial(_texts, saved, only_checked),
    }
    extent = "checked" if only_checked else "all"
    with st.container(horizontal=True):
        for name, write in writers.items():
            label = f"↓ {extent.capitalize()} {name}"
            st.download_button(
                label, write, f"{extent}-{name}.txt", "text/plain", on_click="ignore"
            )


def _links(saved: SavedAlignments, board: Scoreboard, start: str, only_checked: bool) -> bytes:
    corrections = saved.corrections()
    size = len(board.corpus)
    others = {session.FROM_GOLD: board.gold, session.FROM_NOTHING: Links.from_rows(size, [])}
    starts = {**board.links, **others}
    unchecked = starts[start] if start in starts else saved.semsim_so_far()
    numbers = corrections if only_checked else range(size)
    return correcting.links_file(corrections, unchecked, numbers).encode()


def _texts(saved: SavedAlignments, only_checked: bool) -> bytes:
    numbers = saved.checked() if only_checked else range(saved.size())
    return correcting.texts_file(saved.corpus(), numbers).encode(errors="replace")
