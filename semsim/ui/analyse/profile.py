"""Each system's wrong outputs and error profile, side by side and against the baseline."""

import streamlit as st

from semsim.render.html import macros
from semsim.ui.analyse import judging, session
from semsim.ui.chooser import chooser
from semsim.ui.markup import PARTS
from semsim.workflows import batch
from semsim.workflows.evaluation import summary
from semsim.workflows.evaluation.audit import ReferenceAudit
from semsim.workflows.evaluation.findings import Finding
from semsim.workflows.evaluation.profiles import ProfileRow, percent
from semsim.workflows.evaluation.sampling import Sample
from semsim.workflows.evaluation.store import SavedAnalysis

_HTML, _SIDE_BY_SIDE = macros("analyse"), 3
_BASELINE = "analyse baseline"


def show(saved: SavedAnalysis, audit: ReferenceAudit, sample: Sample) -> None:
    names, tallies = list(audit.systems), audit.tallies
    lines = [[own.text.removesuffix(".")] for own in tallies]
    chooser(lines, "tallies", lambda k: session.focus_on(tallies[k]), leads_to="rows")
    for listing in summary.corrected_listings(audit, sample):
        st.html(
            PARTS.paragraph(listing.title, "heading") + PARTS.wide(PARTS.listing_table(listing))
        )
    judging.invite(sample)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        st.subheader("Error profile", anchor=False)
        if audit.baseline:
            st.session_state[_BASELINE] = audit.baseline
            st.selectbox(
                "Baseline",
                names,
                key=_BASELINE,
                on_change=lambda: session.choose_baseline(saved, st.session_state[_BASELINE]),
                width=240,
            )
    profiles = {name: own[1:] for name, own in audit.profiles.items()}  # the card has the first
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
    wrong, standing, mood = audit.profiles[name][0], "", ""
    if audit.baseline == name:
        standing = "The baseline"
    elif wrong.is_changed and wrong.change:
        mood, often = ("worse", "more") if wrong.change > 0 else ("better", "less")
        standing = f"Wrong {often} often than {audit.baseline}"
    elif audit.baseline:
        standing = "Too few rows to set against" if wrong.p is None else "Not shown to differ from"
        standing += f" {audit.baseline}"
    mean, declined = audit.metrics[name].pooled["mean"], audit.metrics[name].declined
    if not any(own.declined for own in audit.metrics.values()):
        declined = None  # on every card or none, so that they line up
    rate = list(map(percent, wrong.share))
    st.html(_HTML.system_card(name, rate, mean, audit.scale[1], standing, mood, declined))


def _lines(name: str, lines: list[ProfileRow], widest: float, key: str) -> None:
    def show_rows(k: int) -> None:
        grade = f" ({lines[k].severity})" if lines[k].kind else ""
        session.focus_on(Finding(f"{name}: {lines[k].title.lower()}{grade}", name, lines[k].rows))

    if lines:
        cells = [[_HTML.profile_title(line), _HTML.profile_share(line, widest)] for line in lines]
        chooser(cells, key, show_rows, columns="1fr 1.25fr", leads_to="rows")
