"""The top of the results: the one sentence, each system's figure, and the reasons for doubt."""

import numpy as np
import streamlit as st

from semsim.render.html import macros
from semsim.ui.analyse import judging, session, view
from semsim.ui.chooser import chooser
from semsim.workflows.evaluation import sampling
from semsim.workflows.evaluation.audit import Audit, ReferenceAudit
from semsim.workflows.evaluation.findings import Finding
from semsim.workflows.evaluation.marks import Marks
from semsim.workflows.evaluation.profiles import percent
from semsim.workflows.evaluation.store import SavedAnalysis
from semsim.workflows.metrics import TITLES, Estimate

_HTML = macros("analyse")
RANDOM_QUESTION = "Were the judged rows drawn at random?"
RANDOM_ANSWERS = {True: "Yes", False: "No, they were picked"}
_RANDOM = "analyse random"


def show(saved: SavedAnalysis, audit: Audit, marks: Marks) -> None:
    st.html(_HTML.conclusion_text(session.conclusion(audit, marks)))
    if isinstance(audit, ReferenceAudit):
        with st.container(horizontal=True, vertical_alignment="center", key="cards"):
            _error_rates(audit, marks)
            with st.container(width=260, gap="xsmall"):
                _ask_whether_random(saved, audit)
                judging.invite(marks.sample)
    else:
        _figures_against_gold(audit)
    if warnings := audit.warnings:
        lines = [[f"⚠ {warning.text}"] for warning in warnings]
        chooser(lines, "warnings", lambda index: view.focus_on(warnings[index]), leads_to="rows")


def _error_rates(audit: ReferenceAudit, marks: Marks) -> None:
    """Show a card for each system, which leads to its wrong outputs."""
    corrected = sampling.corrected_rates(audit, marks).rates
    tallies = audit.tallies
    cards = []
    for tally in tallies:
        name = tally.system
        rate = audit.metrics[name].pooled["fail_rate"]
        title = "wrong"
        remark = "semsim" + tally.text.removeprefix(name).removesuffix(".") + " →"
        if name in corrected:
            rate = corrected[name].rate
            title = "wrong, corrected"
        cards.append([_card(name, rate, title, remark)])
    chooser(cards, "cards of systems", lambda index: view.focus_on(tallies[index]), leads_to="rows")


def _figures_against_gold(audit: Audit) -> None:
    """Show a card for each system, which leads to its worst rows."""
    cards = []
    targets = []
    for system in audit.audited:
        figure = audit.metrics[system.name].pooled[system.headline]
        title = TITLES[system.headline]
        is_share = system.headline == "accuracy"
        cards.append([_card(system.name, figure, title, "Its worst rows →", is_share)])
        rows = np.arange(len(system.known))
        targets.append(Finding(f"the worst rows of {system.name} first", system.name, rows))
    chooser(cards, "cards of systems", lambda index: view.focus_on(targets[index]), leads_to="rows")


def _card(name: str, figure: Estimate, title: str, remark: str, is_share: bool = True) -> str:
    if np.isnan(figure.value):
        return _HTML.system_card(name, "", "No result", "", remark)
    value, low, high = (percent(number) if is_share else f"{number:.2f}" for number in figure)
    return _HTML.system_card(name, value, title, f"{low} to {high}", remark)


def _ask_whether_random(saved: SavedAnalysis, audit: ReferenceAudit) -> None:
    """Ask about the file's verdicts, if it has them on some rows only."""
    if not any(sampling.is_partly_judged(audit, name) for name in audit.outputs):
        return
    st.session_state[_RANDOM] = audit.roles.is_sample_random
    st.radio(
        RANDOM_QUESTION,
        RANDOM_ANSWERS,
        index=None,
        format_func=lambda answer: RANDOM_ANSWERS[answer],
        horizontal=True,
        key=_RANDOM,
        on_change=lambda: session.say_whether_random(saved, st.session_state[_RANDOM]),
    )
