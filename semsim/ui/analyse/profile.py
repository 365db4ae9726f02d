"""Each system's mean score and error profile, side by side and against the baseline."""

import streamlit as st

from semsim import batch
from semsim.evaluation.audit import ReferenceAudit
from semsim.evaluation.findings import Finding
from semsim.evaluation.profiles import ProfileRow
from semsim.evaluation.significance import FEWEST_ROWS
from semsim.render.html import macros
from semsim.ui.analyse import session
from semsim.ui.chooser import chooser

_HTML, _SIDE_BY_SIDE = macros("analyse"), 3


def baseline(audit: ReferenceAudit) -> str | None:
    return st.session_state.get("analyse baseline", audit.baseline)


def show(audit: ReferenceAudit) -> None:
    names = list(audit.systems)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        st.subheader("Error profile", anchor=False)
        if audit.baseline:
            first, kept = names.index(audit.baseline), "analyse baseline"
            st.selectbox("Baseline", names, first, key=kept, persist_state="session", width=240)
    profiles = audit.profiles(baseline(audit))
    highs = (line.share.high for own in profiles.values() for line in own)
    widest = max((high for high in highs if high > 0), default=1)  # undefined where all decline
    abreast = 2 if len(names) in (1, 2, 4) else _SIDE_BY_SIDE
    for some in batch.chunks(names, abreast):
        for column, name in zip(st.columns(abreast, gap="medium"), some, strict=False):
            with column:
                _card(audit, name)
                _lines(name, profiles[name], widest, f"profile {names.index(name)}")
    if profiles[names[0]]:
        against = " Up and down show only where chance does not explain them." * (len(names) > 1)
        st.caption(f"Shares of the rows, with 95% intervals.{against} Click a line for its rows.")


def _card(audit: ReferenceAudit, name: str) -> None:
    assert audit.scale
    yardstick, standing, mood = baseline(audit), "", ""
    if yardstick == name:
        standing = "The baseline"
    elif yardstick:
        test = audit.paired_test(yardstick, name)
        standing = f"Cannot be told from {yardstick}"
        if test.winner:
            mood = "better" if test.winner == name else "worse"
            standing = f"{mood.capitalize()} than {yardstick} by {abs(test.difference.value):.2f}"
        elif test.n < FEWEST_ROWS:
            standing = f"Too few rows to set against {yardstick}"
    mean, declined = audit.metrics[name].pooled["mean"], audit.metrics[name].declined
    if not any(own.declined for own in audit.metrics.values()):
        declined = None  # on every card or none, so that they line up
    st.html(_HTML.system_card(name, mean, audit.scale[1], standing, mood, declined))


def _lines(name: str, lines: list[ProfileRow], widest: float, key: str) -> None:
    def show_rows(k: int) -> None:
        grade = f" ({lines[k].severity})" if lines[k].kind else ""
        session.focus_on(Finding(f"{name}: {lines[k].title.lower()}{grade}", name, lines[k].rows))

    if lines:
        cells = [[_HTML.profile_title(line), _HTML.profile_share(line, widest)] for line in lines]
        chooser(cells, key, show_rows, columns="1fr 1.25fr", leads_to="rows")
