"""The visitor judges a random sample, and sees nothing of what semsim made of it."""

import streamlit as st

from semsim.render.html import macros
from semsim.ui import state
from semsim.workflows.evaluation import sampling
from semsim.workflows.evaluation.audit import ReferenceAudit
from semsim.workflows.evaluation.prediction_powered import FEWEST_LABELS
from semsim.workflows.evaluation.sampling import Sample
from semsim.workflows.evaluation.store import SavedAnalysis
from semsim.workflows.tables.table import counted

# Each button's label, the verdict that it saves, and its key on the keyboard.
_ANSWERS = {"Right": (True, "J"), "Wrong": (False, "F"), "Cannot tell": (None, "K")}


def is_open() -> bool:
    return "judging" in state.place()


def invite(sample: Sample) -> None:
    """Show the button that opens the judging."""
    label = "Judge more of the random sample" if sample else "Judge a random sample"
    about = "semsim makes mistakes too. Your verdicts on a few random rows correct its rates."
    st.button(label, on_click=state.go, kwargs={"judging": "1", "row": None}, help=about)


def show(saved: SavedAnalysis, audit: ReferenceAudit, sample: Sample) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        st.subheader("Is this output right?", anchor=False)
        st.button("Back to the results", on_click=state.go, kwargs={"judging": None})
    waiting = next(sampling.still_to_judge(audit, sample, int(saved.id, 16)), None)
    with st.container(horizontal=True):
        for label, (is_right, shortcut) in _ANSWERS.items():
            st.button(
                label,
                on_click=saved.judge,
                args=[waiting, is_right],
                shortcut=shortcut,
                disabled=not waiting,
            )
        st.button("Undo", on_click=saved.undo_judgement, shortcut="U", disabled=not sample)
    st.caption(
        f"{counted(len(sample), 'output')} judged. The order is random, and the systems are not "
        f"named. A rate takes {FEWEST_LABELS} outputs of a system, and 50 give a useful one."
    )
    if waiting:
        row, name = waiting
        _show_output(audit, row, name)
    else:
        st.write("Every output has been judged.")


def _show_output(audit: ReferenceAudit, row: int, name: str) -> None:
    """Show a system's output with its question and references, but not the system's name."""
    pair = audit.outputs[name].pair
    texts = audit.texts(row, pair)
    given = {"Question": texts.question} if texts.question else {}
    for title, text in audit.references(audit.rows[row], pair).items():
        given[title.removeprefix(f"{name} ")] = text  # a run's own column would name the system
    st.html(macros("analyse").to_judge(given, texts.b))
