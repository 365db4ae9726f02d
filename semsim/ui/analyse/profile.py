"""Each system's wrong outputs and error profile, side by side and against the baseline."""

import streamlit as st

from semsim.render.html import macros
from semsim.ui.analyse import judging, overview, session
from semsim.ui.chooser import chooser
from semsim.workflows import batch
from semsim.workflows.evaluation import summary
from semsim.workflows.evaluation.audit import ReferenceAudit
from semsim.workflows.evaluation.findings import Finding
from semsim.workflows.evaluation.profiles import ProfileRow, percent
from semsim.workflows.evaluation.sampling import Sample
from semsim.workflows.evaluation.store import SavedAnalysis

_HTML = macros("analyse")
# The key of the menu that chooses the baseline.
_BASELINE = "analyse baseline"


def show(saved: SavedAnalysis, audit: ReferenceAudit, sample: Sample) -> None:
    tallies = audit.tallies
    lines = [[tally.text.removesuffix(".")] for tally in tallies]
    chooser(lines, "tallies", lambda index: session.focus_on(tallies[index]), leads_to="rows")
    for listing in summary.corrected_listings(audit, sample):
        overview.show_table(listing)
    judging.invite(sample)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        st.subheader("Error profile", anchor=False)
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
    """Show each system's card and the lines of its profile, two or three abreast."""
    names = list(audit.systems)
    # A profile's first line is the share of wrong outputs, which the card shows.
    profiles = {name: lines[1:] for name, lines in audit.profiles.items()}
    highs = [line.share.high for lines in profiles.values() for line in lines]
    widest = max((high for high in highs if high > 0), default=1)  # undefined where all decline
    abreast = 2 if len(names) in (1, 2, 4) else 3
    for neighbours in batch.chunks(names, abreast):
        for column, name in zip(st.columns(abreast, gap="medium"), neighbours, strict=False):
            with column:
                _card(audit, name)
                _lines(name, profiles[name], widest, f"profile {names.index(name)}")
    if profiles[names[0]]:
        caption = "Shares of the rows, with 95% intervals."
        if len(names) > 1:
            caption += " Up and down show only where chance does not explain them."
        st.caption(f"{caption} Click a line for its rows.")


def _card(audit: ReferenceAudit, name: str) -> None:
    assert audit.scale
    wrong = audit.profiles[name][0]
    rate = [percent(share) for share in wrong.share]
    standing, mood = _standing(name, wrong, audit.baseline)
    mean = audit.metrics[name].pooled["mean"]
    # The declined outputs are on every card or on none, so that the cards line up.
    has_any_declined = any(metrics.declined for metrics in audit.metrics.values())
    declined = audit.metrics[name].declined if has_any_declined else None
    st.html(_HTML.system_card(name, rate, mean, audit.scale[1], standing, mood, declined))


def _standing(name: str, wrong: ProfileRow, baseline: str | None) -> tuple[str, str]:
    """Return how a system compares with the baseline, in words and as a CSS class."""
    if name == baseline:
        return "The baseline", ""
    if wrong.is_changed and wrong.change:
        if wrong.change > 0:
            return f"Wrong more often than {baseline}", "worse"
        return f"Wrong less often than {baseline}", "better"
    if not baseline:
        return "", ""
    if wrong.p is None:
        return f"Too few rows to set against {baseline}", ""
    return f"Not shown to differ from {baseline}", ""


def _lines(name: str, lines: list[ProfileRow], widest: float, key: str) -> None:
    def show_rows(index: int) -> None:
        line = lines[index]
        grade = f" ({line.severity})" if line.kind else ""
        session.focus_on(Finding(f"{name}: {line.title.lower()}{grade}", name, line.rows))

    if lines:
        cells = [[_HTML.profile_title(line), _HTML.profile_share(line, widest)] for line in lines]
        chooser(cells, key, show_rows, columns="1fr 1.25fr", leads_to="rows")
