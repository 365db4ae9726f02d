"""How the score adds up: by family, and within a family by feature."""

import streamlit as st

from semsim.pipeline.scoring.comparison import Comparison, breakdown, total
from semsim.render import charts
from semsim.ui import state
from semsim.ui.markup import COMPARE

# Of Plotly's tools, only the download of the image is offered.
CHART_TOOLS = {"displaylogo": False, "modeBarButtons": [["toImage"]]}
_ALL = "All families"
_BY_FEATURE = (
    "The baseline is what the model says before it looks at the texts. "
    "Each feature then adds to it or takes from it. Open a family to see its features."
)
_BY_PHRASE = "Each difference takes its cost from the baseline. Open a line to see its words."


def show(comparison: Comparison) -> None:
    explanation = comparison.explanation
    families = breakdown(comparison)
    st.subheader("How the score adds up", anchor=False)
    st.caption(_BY_FEATURE if comparison.verdict is None else _BY_PHRASE)
    chart, listing = st.columns([6, 5], gap="large")
    with chart:
        opened = _choose_family(list(families))
        if opened == _ALL:
            start = ("Baseline", explanation.baseline)
            steps = [(title, total(parts)) for title, parts in families.items()]
        else:
            rest = round(explanation.score, 2) - total(families[opened])
            start = ("Baseline and other families", rest)
            steps = [(part.title, part.contribution) for part in families[opened]]
        st.plotly_chart(charts.waterfall(start, steps, "Score"), config=CHART_TOOLS)
    listing.html(COMPARE.contributions(explanation, families, opened))


def _choose_family(titles: list[str]) -> str:
    """Show the menu of families, and return the title of the one that is opened, or `_ALL`."""

    # The link carries the setting `family`, so the menu follows it.
    def keep() -> None:
        chosen = st.session_state["chart"]
        st.session_state["family"] = "" if chosen == _ALL else chosen

    family = state.settings().family
    st.session_state["chart"] = family if family in titles else _ALL
    options = [_ALL, *titles]
    return st.selectbox(
        "Chart", options, key="chart", on_change=keep, label_visibility="collapsed", width=300
    )
