"""How the score adds up: by family, and within a family by feature."""

import streamlit as st

from semsim.comparison import Comparison, breakdown, total
from semsim.render import charts
from semsim.render.typography import shorten
from semsim.ui.markup import COMPARE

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
        opened = st.selectbox("Chart", [_ALL, *families], label_visibility="collapsed", width=300)
        if opened == _ALL:
            start = ("Baseline", explanation.baseline)
            steps = [(title, total(parts)) for title, parts in families.items()]
        else:
            start = ("Baseline and other families", explanation.score - total(families[opened]))
            steps = [(shorten(part.title), part.contribution) for part in families[opened]]
        st.plotly_chart(charts.waterfall(start, steps, "Score"), config=CHART_TOOLS)
    listing.html(COMPARE.contributions(explanation, families, opened))
