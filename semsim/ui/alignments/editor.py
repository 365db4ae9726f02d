"""Corrects one pair's links at a time. Each change is saved as it is made."""

from collections.abc import Callable
from functools import partial

import numpy as np
import streamlit as st

from semsim.render.statuses import annotated
from semsim.ui import paging, state
from semsim.ui.alignments import pictures, session
from semsim.ui.chooser import chooser
from semsim.ui.markup import ALIGNMENTS
from semsim.ui.viewer import CLICK, SHIFT_CLICK, Editing, LinkAction
from semsim.workflows.alignments.links import SentenceLinks
from semsim.workflows.alignments.scoreboard import Scoreboard
from semsim.workflows.alignments.scoring import SEMSIM
from semsim.workflows.alignments.store import SavedAlignments, SavedPair

_SURE = "s"
_POSSIBLE = "p"
_REMOVE = ("x", "Delete", "Backspace")
_UNDO = "u"
_NEXT = "n"
_SKIP = "k"
_BACK = "b"
_TURNING_KEYS = (_NEXT, _SKIP, _BACK)
_KEYS = (_SURE, _POSSIBLE, *_REMOVE, _UNDO, *_TURNING_KEYS)
_KEY_GUIDE = {
    "← ↑ → ↓": "move",
    _SURE: "sure",
    _POSSIBLE: "possible",
    _REMOVE[0]: "remove",
    _UNDO: "undo",
    _NEXT: "done, next",
    _SKIP: "skip",
    _BACK: "back",
}
_CLICK_KINDS = {True: "Click: sure", False: "Click: possible"}


def show(saved: SavedAlignments, board: Scoreboard) -> None:
    checked = saved.checked()
    number = _opened(board, checked)
    pair = saved.pair(number)
    act = partial(_act, saved, board)
    with st.container(horizontal=True, vertical_alignment="center"):
        _buttons(act, number, pair, len(board.corpus))
        st.html(ALIGNMENTS.progress(pair.corrected is not None, len(checked), len(board.corpus)))
    links = _starting_links(board, pair, number) if pair.corrected is None else pair.corrected
    with st.container():
        if links is None or links is pair.by_semsim:
            pictures.explain_missing_links(saved, pair, number)
    with st.container(horizontal=True, vertical_alignment="center"):
        _choose_start(board)
        st.segmented_control(
            "A click makes a link",
            _CLICK_KINDS,
            default=True,
            format_func=lambda is_sure: _CLICK_KINDS[is_sure],
            required=True,
            label_visibility="collapsed",
            **session.kept("clicks are sure"),
        )
        layout = pictures.choose_layout()
        st.html(ALIGNMENTS.keys(_KEY_GUIDE))
    editing = Editing(act, _KEYS, _TURNING_KEYS, subject=number)
    statuses = annotated(*links) if links else {}
    pictures.show(pair, statuses, layout, f"pair-{number + 1}", editing=editing)
    _pair_list(board, number, set(checked))


def _opened(board: Scoreboard, checked: list[int]) -> int:
    """Return the pair that the address names, or else go to the first that is not checked."""
    number = session.opened_pair(len(board.corpus))
    if number is None:
        unchecked = np.setdiff1d(np.arange(len(board.corpus)), checked)
        with_words = (int(number) for number in unchecked if all(board.corpus.pairs[number]))
        number = next(with_words, 0)
        session.open_pair(number)
    return number


def _buttons(act: Callable[[LinkAction], None], number: int, pair: SavedPair, size: int) -> None:
    def button(label: str, key: str, is_disabled: bool = False, is_primary: bool = False) -> None:
        st.button(
            label,
            on_click=act,
            args=[LinkAction(key, None, number)],
            disabled=is_disabled,
            type="primary" if is_primary else "secondary",
        )

    button("← Back", _BACK, number == 0)
    st.number_input(
        "Pair",
        1,
        size,
        label_visibility="collapsed",
        width=90,
        **session.chooses("pair", number + 1, lambda typed: session.open_pair(typed - 1)),
    )
    button("Done, next →", _NEXT, is_primary=True)
    button("Skip", _SKIP, number == size - 1)
    button("Undo", _UNDO, pair.corrected is None)


def _choose_start(board: Scoreboard) -> None:
    titles = session.starts(board)
    st.selectbox(
        "Start from",
        titles,
        format_func=lambda name: f"Start from {titles[name]}",
        label_visibility="collapsed",
        width=310,
        **session.chooses("start", session.start(board), lambda start: state.go(start=start)),
    )


def _starting_links(board: Scoreboard, pair: SavedPair, number: int) -> SentenceLinks | None:
    """Return the links that a pair has until it is checked, or None if they are yet to come."""
    start = session.start(board)
    if start == SEMSIM:
        return pair.by_semsim
    if pair.awaits_words:
        return None
    if start == session.FROM_NOTHING:
        return SentenceLinks(frozenset())
    links = board.gold if start == session.FROM_GOLD else board.links[start]
    return links.of_sentence(number)


def _act(saved: SavedAlignments, board: Scoreboard, action: LinkAction) -> None:
    """Do what a key, a click or a button asks for, to the pair that was on screen then."""
    number = action.subject
    if not (saved.exists and 0 <= number < len(board.corpus)):
        return
    if action.key == _UNDO:
        saved.undo(number)
        return
    if action.key in (_SKIP, _BACK):
        _step(board, number, 1 if action.key == _SKIP else -1)
        return
    pair = saved.pair(number)
    start = pair.corrected or _starting_links(board, pair, number)
    if start is None:
        return
    if action.key == _NEXT:
        if pair.a and pair.b:
            saved.correct(number, start, lambda links: links)
        _step(board, number, 1)
    elif action.ends and 0 <= action.ends[0] < len(pair.a) and 0 <= action.ends[1] < len(pair.b):
        saved.correct(number, start, partial(_changed, action.key, action.ends))


def _changed(key: str, ends: tuple[int, int], links: SentenceLinks) -> SentenceLinks:
    if key in _REMOVE:
        return links.without(ends)
    clicks_are_sure = st.session_state.get(session.kept("clicks are sure")["key"], True)
    is_sure = {CLICK: clicks_are_sure, SHIFT_CLICK: not clicks_are_sure}.get(key, key == _SURE)
    return links.toggled(ends, is_sure)


def _step(board: Scoreboard, number: int, direction: int) -> None:
    """Open the nearest pair in that direction which has words on both sides, if there is one."""
    end = len(board.corpus) if direction > 0 else -1
    for other in range(number + direction, end, direction):
        if all(board.corpus.pairs[other]):
            session.open_pair(other)
            return


def _pair_list(board: Scoreboard, opened: int, checked: set[int]) -> None:
    """Offer the list of all pairs. It is drawn only while it is open, to keep each key quick."""
    section = st.expander("All pairs", key="alignments all pairs", on_change="rerun")
    if not section.open:
        return
    page_key = "alignments editor page"
    numbers = np.arange(len(board.corpus))
    listed = paging.current_page(numbers, opened, page_key, "alignments edited")
    lines = [
        [
            f"{number + 1:,}",
            ALIGNMENTS.excerpt(*board.corpus.pairs[number]),
            "✓ checked" if number in checked else "",
        ]
        for number in listed
    ]
    with section:
        chooser(
            lines,
            "alignments editor pairs",
            lambda index: session.open_pair(listed[index]),
            columns="3rem minmax(0,1fr) 5.5rem",
            chosen=listed.index(opened) if opened in listed else None,
        )
        paging.show(len(numbers), page_key)
