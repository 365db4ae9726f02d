"""The steps that a visitor takes, by an edit, a link, a swap or an example, and their undoing."""

from dataclasses import replace
from typing import NamedTuple

import streamlit as st

from semsim.ui import state
from semsim.ui.pair import ScoreInputs
from semsim.ui.share import Settings


class _UndoStep(NamedTuple):
    before: Settings
    after: Settings


def edit(side: str, edited: str) -> None:
    """Replace one of the texts, and drop what points at its words."""
    before = state.settings()
    after = replace(before, a=edited) if side == "a" else replace(before, b=edited)
    after = replace(after, forced=(), forbidden=(), passage=Settings.passage, phrase="")
    _take(_with_a_pin(after, before))


def wish(link: tuple[int, int], is_forced: bool | None) -> None:
    """Force a link, forbid it, or with None leave it to the model again."""
    state.follow_texts()
    before = state.settings()
    wishes = {**before.case.wishes, link: is_forced}
    forced = tuple(ends for ends, wanted in wishes.items() if wanted is True)
    forbidden = tuple(ends for ends, wanted in wishes.items() if wanted is False)
    after = replace(before, forced=forced, forbidden=forbidden)
    if is_forced is not None:
        after = _with_a_pin(after, before)
    _take(after)


def swap() -> None:
    """Exchange A and B. Links go with their words, and an edit's pin with its texts."""
    state.follow_texts()
    before = state.settings()
    pinned = before.pinned
    if pinned and before.autopin:
        pinned = pinned.swapped()
    swapped = before.showing(before.case.swapped())
    _take(replace(swapped, pinned=pinned, autopin=before.autopin))


def open_example(case: ScoreInputs) -> None:
    """Show an example in place of the texts, which may have been typed."""
    _take(state.settings().showing(case))


def can_undo() -> bool:
    return bool(_history())


def undo() -> None:
    """Take back the last step, but leave the settings that it did not touch as they are now."""
    if not can_undo():
        return
    before, after = _history().pop()
    now = state.settings()
    names = ["a", "b", "forced", "forbidden", "passage", "phrase", "language_a", "language_b"]
    if before.question != after.question:
        names.append("question")
    if now.pinned == after.pinned:  # the visitor has pinned nothing else since
        names += ["pinned", "autopin"]
    state.restore(replace(now, **{name: getattr(before, name) for name in names}))


def _history() -> list[_UndoStep]:
    """Return the steps that led here.

    They are forgotten once the visitor has typed other texts, which undoing would lose.
    """
    steps = st.session_state.setdefault("steps", [])
    now = state.settings().case
    if steps and steps[-1].after.case._replace(model=now.model) != now:
        steps.clear()
    return steps


def _take(after: Settings) -> None:
    before = state.settings()
    if after.case != before.case:
        _history().append(_UndoStep(before, after))
        state.restore(after)


def _with_a_pin(after: Settings, before: Settings) -> Settings:
    """Return the new settings with the earlier result pinned, unless there is a pin already."""
    if before.pinned:
        return after
    return replace(after, pinned=before.case, autopin=True)
