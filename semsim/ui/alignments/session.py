"""Which alignments a visitor has open, and where in them they are."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
import streamlit as st

from semsim.ui import jobs, state
from semsim.workflows.alignments import breakdowns
from semsim.workflows.alignments.breakdowns import Breakdown, Kind
from semsim.workflows.alignments.correcting import against_corrections
from semsim.workflows.alignments.scoreboard import Scoreboard
from semsim.workflows.alignments.scoring import SEMSIM
from semsim.workflows.alignments.store import SavedAlignments

# The page's two views, as the address names them.
SCORE = "score"
CORRECT = "correct"
# Stands in the address for a start from the gold file's links, or from none.
FROM_GOLD = ":gold"
FROM_NOTHING = ":nothing"

# Digits that are read of a pair's number in an address, since `int` refuses thousands of them.
_MOST_DIGITS = 12
_SCOREBOARDS_KEPT = 4


class Scoring(NamedTuple):
    """A scoreboard, with what has been worked out of it for any tab."""

    board: Scoreboard
    numbers: np.ndarray
    """For each of its pairs, the number that it has among all the texts."""
    breakdowns: dict[tuple[str, Kind, int], Breakdown]

    def breakdown(self, system: str, kind: Kind, side: int) -> Breakdown:
        key = system, kind, side
        if key not in self.breakdowns:
            self.breakdowns[key] = breakdowns.breakdown(self.board.systems[system], kind, side)
        return self.breakdowns[key]


def current() -> SavedAlignments | None:
    """Return the alignments that the address names, if any."""
    identifier = state.place().get("alignments")
    if st.session_state.get("alignments id", identifier) != identifier:  # by Back or Forward
        state.forget_keys("alignments ")
    st.session_state["alignments id"] = identifier
    return SavedAlignments(identifier) if identifier else None


def switch_to(saved: SavedAlignments | None, view: str | None = None) -> None:
    state.go(alignments=saved.id if saved else None, view=view, pair=None, aligner=None, start=None)
    state.forget_keys("alignments ")


def delete(saved: SavedAlignments) -> None:
    jobs.delete(saved)
    _scoring.clear()
    switch_to(None)


def kept(name: str) -> dict[str, Any]:
    """Return the options of a widget that keeps its value while these alignments are open."""
    return {"key": f"alignments {name}", "persist_state": "session"}


def chooses(name: str, shown: object, on_choose: Callable[[Any], None]) -> dict[str, Any]:
    """Return the options of a widget that shows a part of the address, and changes it.

    While a job's progress is polled, the browser may still send a value that the widget had
    before. So each value gets a widget of its own, and only a different value counts as a choice.
    """
    key = f"alignments {name} {shown}"
    st.session_state[key] = shown

    def changed() -> None:
        chosen = st.session_state.get(key, shown)
        if chosen != shown:
            on_choose(chosen)

    return {"key": key, "on_change": changed}


def opened_pair(size: int) -> int | None:
    """Return the index of the pair that the address names, if there is such a pair."""
    number = state.place().get("pair", "")
    if number.isdecimal() and 0 < int(number[:_MOST_DIGITS]) <= size:
        return int(number) - 1
    return None


def open_pair(number: int | None) -> None:
    state.go(pair=None if number is None else str(number + 1))


def scoreboard(saved: SavedAlignments) -> Scoreboard:
    """Return the files' links, and semsim's once it has aligned every pair."""
    return scoring(saved, by_corrections=False).board


def scoring(saved: SavedAlignments, by_corrections: bool) -> Scoring:
    """Return the systems beside the gold file, or beside the links of the checked pairs."""
    is_finished = saved.scored() == saved.size()
    return _scoring(saved.id, is_finished, saved.revision() if by_corrections else None)


@st.cache_resource(max_entries=_SCOREBOARDS_KEPT, show_spinner=False)
def _scoring(identifier: str, is_finished: bool, revision: object) -> Scoring:
    """Return the scoring in this state of the job and, if one is given, of the corrections."""
    saved = SavedAlignments(identifier)
    if revision is None:
        board = saved.scoreboard()
        return Scoring(board, np.arange(len(board.corpus)), {})
    corrections = saved.corrections()
    board = against_corrections(_scoring(identifier, is_finished, None).board, corrections)
    return Scoring(board, np.array(list(corrections)), {})


def has_semsim(board: Scoreboard) -> bool:
    return SEMSIM in board.links


def starts(board: Scoreboard) -> dict[str, str]:
    """Return the links that a correction can start from, each with its title."""
    titles = {name: f"{name}'s links" for name in (SEMSIM, *board.links)}
    if len(board.gold):
        titles[FROM_GOLD] = "the gold file's links"
    return titles | {FROM_NOTHING: "no links"}


def start(board: Scoreboard) -> str:
    """Return which links a pair has until it is checked."""
    chosen = state.place().get("start", SEMSIM)
    return chosen if chosen in starts(board) else SEMSIM
