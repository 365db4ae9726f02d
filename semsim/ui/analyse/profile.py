"""Each system's error profile, side by side and against the baseline."""

import streamlit as st

from semsim.render.html import macros
from semsim.ui.analyse import session, view
from semsim.ui.chooser import chooser
from semsim.ui.markup import paragraph
from semsim.workflows import batch
from semsim.workflows.evaluation import summary
from semsim.workflows.evaluation.audit import ReferenceAudit
from semsim.workflows.evaluation.profiles import ProfileRow
from semsim.workflows.evaluation.store import SavedAnalysis

_HTML = macros("analyse")
# The key of the menu that chooses the baseline.
_BASELINE = "analyse baseline"


def show(saved: SavedAnalysis, audit: ReferenceAudit) -> None:
    if audit.baseline:
        _baseline_menu(saved, audit)
    _profiles(audit)


def _baseline_menu(saved: SavedAnalysis, audit: ReferenceAudit) -> None:
    st.session_state[_BASELINE] = audit.baseline
    st.selectbox(
        "Baseline",
        list(audit.systems),
        key=_BASELINE,
        on_change=lambda: session.choose_baseline(saved, st.session_state[_BASELINE]),
        width=240,
    )


def _profiles(audit: ReferenceAudit) -> None:
    """Show each system's profile, two or three abreast."""
    names = list(audit.systems)
    # A profile's first line is the share of wrong outputs, which the top of the page has.
    profiles = {name: lines[1:] for name, lines in audit.profiles.items()}
    highs = [line.share.high for lines in profiles.values() for line in lines]
    widest = max((high for high in highs if high > 0), default=1)  # undefined where all decline
    abreast = 2 if len(names) in (1, 2, 4) else 3
    for neighbours in batch.chunks(names, abreast):
        for column, name in zip(st.columns(abreast, gap="medium"), neighbours, strict=False):
            with column:
                paragraph(name, "heading")
                _lines(name, profiles[name], widest, f"profile {names.index(name)}")
    if profiles[names[0]]:
        caption = "Shares of the rows, with 95% intervals."
        if len(names) > 1:
            caption += " Up and down show only where chance does not explain them."
        st.caption(f"{caption} Click a line for its rows.")
    else:
        st.write("semsim finds no difference in any output.")


def _lines(name: str, lines: list[ProfileRow], widest: float, key: str) -> None:
    def show_rows(index: int) -> None:
        view.focus_on(summary.profile_finding(name, lines[index]))

    if lines:
        cells = [[_HTML.profile_title(line), _HTML.profile_share(line, widest)] for line in lines]
        chooser(cells, key, show_rows, columns="1fr 1.25fr", leads_to="rows")
