"""The visitor judges a random sample, and sees nothing of what semsim made of it."""

import secrets
import threading
from dataclasses import dataclass, field

import streamlit as st
from cachetools import TTLCache

from semsim.errors import InputError
from semsim.render.html import macros, source
from semsim.ui import state
from semsim.ui.analyse import session
from semsim.ui.markup import static
from semsim.workflows.evaluation import sampling, verdicts
from semsim.workflows.evaluation.audit import ReferenceAudit
from semsim.workflows.evaluation.marks import Output, Sample
from semsim.workflows.evaluation.prediction_powered import FEWEST_LABELS
from semsim.workflows.evaluation.store import SavedAnalysis
from semsim.workflows.tables.table import counted

_ANSWERS = {word: is_right for is_right, word in verdicts.WORDS.items()}
# An output that a judge was shown is not offered to others for this long.
_SECONDS_RESERVED = 600
# This bounds the memory that reservations take.
_MOST_JUDGES = 1000
_DESK = "analyse desk"
_PRESSES = "analyse presses"

_component = st.components.v2.component(
    "semsim_judging",
    html=static("judging.html"),
    css=static("judging.css") + source("analyse.css"),
    js=static("judging.js"),
)

# The analysis and the output on each judge's screen, for all visitors of this server.
_reserved: TTLCache[str, tuple[str, Output]] = TTLCache(_MOST_JUDGES, _SECONDS_RESERVED)
_reserving = threading.Lock()


@dataclass
class _Desk:
    """What one visitor is judging, and has judged."""

    output: Output | None = None
    turn: str = ""
    """Is new for each output that is shown. A press counts only if it names this."""
    judged: list[Output] = field(default_factory=list)

    def lay_out(self, output: Output | None) -> None:
        self.output = output
        self.turn = secrets.token_hex(8)


def is_open() -> bool:
    return "judging" in state.place()


def invite(sample: Sample) -> None:
    """Show the button that opens the judging."""
    label = "Judge more of the random sample" if sample else "Judge a random sample"
    st.button(label, on_click=state.go, kwargs={"judging": "1", "row": None})


def show(saved: SavedAnalysis, audit: ReferenceAudit, sample: Sample) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        st.subheader("Is this output right?", anchor=False)
        st.button("Back to the results", on_click=state.go, kwargs={"judging": None})
    desk: _Desk = st.session_state.setdefault(_DESK, _Desk())
    _take_an_output(saved, audit, sample, desk)
    st.caption(
        f"{counted(len(sample), 'output')} judged. The order is random, and the systems are not "
        f"named. A rate takes {FEWEST_LABELS} outputs of a system, and 50 give a useful one."
    )
    data = {
        "turn": desk.turn,
        "texts": _texts(audit, *desk.output) if desk.output else "Every output has been judged.",
        "hasOutput": desk.output is not None,
        "canUndo": bool(desk.judged),
    }
    _component(key=_PRESSES, data=data, on_pressed_change=lambda: _on_press(saved, desk))


def _take_an_output(
    saved: SavedAnalysis, audit: ReferenceAudit, sample: Sample, desk: _Desk
) -> None:
    """Lay the next output on an empty desk, and reserve it.

    One that another judge has on screen is taken if no other is left, since they may have gone.
    """
    judge = session.judge()
    with _reserving:
        if desk.output is None:
            others = {held for holder, held in _reserved.items() if holder != judge}
            held_by_others = []
            for output in sampling.still_to_judge(audit, sample, int(saved.id, 16)):
                if (saved.id, output) not in others:
                    desk.lay_out(output)
                    break
                held_by_others.append(output)
            else:
                desk.lay_out(next(iter(held_by_others), None))
        if desk.output:
            _reserved[judge] = saved.id, desk.output


def _on_press(saved: SavedAnalysis, desk: _Desk) -> None:
    pressed = st.session_state[_PRESSES].get("pressed")
    if not isinstance(pressed, dict) or pressed.get("turn") != desk.turn:
        return
    answer = str(pressed.get("answer"))
    try:
        if answer == "undo" and desk.judged:
            saved.undo_judgement(desk.judged[-1], session.judge())
            desk.lay_out(desk.judged.pop())
        elif answer in _ANSWERS and desk.output:
            saved.judge(desk.output, _ANSWERS[answer], session.judge())
            desk.judged.append(desk.output)
            desk.lay_out(None)
    except InputError as error:
        session.refuse(error)


def _texts(audit: ReferenceAudit, row: int, name: str) -> str:
    """Return a system's output with its question and references, but not the system's name."""
    pair = audit.outputs[name].pair
    texts = audit.texts(row, pair)
    given = {"Question": texts.question} if texts.question else {}
    for title, text in audit.references(audit.rows[row], pair).items():
        given[title.removeprefix(f"{name} ")] = text  # a run's own column would name the system
    return macros("analyse").to_judge(given, texts.b)
