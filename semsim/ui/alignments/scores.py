"""The table of systems and their paired tests, above where one of them goes wrong."""

import streamlit as st

from semsim.ui.alignments import errors, session
from semsim.ui.markup import ALIGNMENTS, notice
from semsim.workflows.alignments import summary
from semsim.workflows.alignments.scoreboard import Scoreboard
from semsim.workflows.alignments.store import SavedAlignments
from semsim.workflows.tables.table import counted

_GOLD_FILE = "The gold file"
_CHECKED_PAIRS = "The pairs that were checked here"


def show(saved: SavedAlignments, board: Scoreboard) -> None:
    with st.container():  # always there, or all that follows would be drawn anew
        by_corrections = _choose_gold(board, len(saved.checked()))
    scoring = session.scoring(saved, by_corrections)
    board = scoring.board
    about = saved.about()
    is_scored = bool(len(board.gold) and board.links)
    table = st.empty()
    remarks = [_on_the_gold(board, by_corrections), about.remark]
    if is_scored:
        table.html(_scores(board, remarks, has_intervals=board.is_resampled))
    else:
        with table:
            notice(_why_no_scores(board), "info")
    with st.container():
        for warning in about.warnings:
            notice(warning)
    errors.show(saved, scoring, is_scored)
    if is_scored:  # resampling many pairs takes a second or more, so it comes last
        table.html(_scores(board, remarks, has_intervals=True))


def _choose_gold(board: Scoreboard, checked: int) -> bool:
    """Return whether the checked pairs are the gold. Beside a gold file, that is a choice."""
    if not (checked and len(board.gold)):
        return bool(checked)
    choices = (_GOLD_FILE, _CHECKED_PAIRS)
    chosen = st.radio("Score against", choices, horizontal=True, **session.kept("gold"))
    return chosen == _CHECKED_PAIRS


def _on_the_gold(board: Scoreboard, by_corrections: bool) -> str:
    if not by_corrections:
        return summary.extent(board)
    return (
        f"The gold is the {counted(len(board.corpus), 'checked pair')}. It flatters the system "
        "whose links were corrected to make it."
    )


def _why_no_scores(board: Scoreboard) -> str:
    if len(board.gold):
        return "semsim's scores appear here once it has aligned every pair."
    return (
        "There are no gold links to score against. Check some pairs under “Correct links”, and "
        "they serve as the gold."
    )


def _scores(board: Scoreboard, remarks: list[str], has_intervals: bool) -> str:
    comparisons = [comparison.text for comparison in board.comparisons] if has_intervals else []
    table = summary.systems_table(board, has_intervals)
    return ALIGNMENTS.scores(summary.headline(board), table, comparisons, " ".join(remarks))
