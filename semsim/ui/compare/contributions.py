"""How the score adds up: by family, and within a family by feature."""

import streamlit as st

from semsim.comparison import Comparison, by_family, total
from semsim.models import Contribution
from semsim.render import charts
from semsim.render.html import table
from semsim.render.svg import escape
from semsim.render.typography import signed

CHART_TOOLS = {"displaylogo": False, "modeBarButtons": [["toImage"]]}
_ALL = "All families"


def show(comparison: Comparison) -> None:
    explanation = comparison.explanation
    families = by_family(explanation.contributions)
    st.subheader("How the score adds up", anchor=False)
    st.caption(
        "The baseline is what the model says before it looks at the texts. "
        "Each feature then adds to it or takes from it. Open a family to see its features."
    )
    chart, listing = st.columns([6, 5], gap="large")
    with chart:
        opened = st.selectbox("Chart", [_ALL, *families], label_visibility="collapsed", width=300)
        if opened == _ALL:
            start = ("Baseline", explanation.baseline)
            steps = [(title, total(parts)) for title, parts in families.items()]
        else:
            start = ("Baseline and other families", explanation.score - total(families[opened]))
            steps = [(part.title, part.contribution) for part in families[opened]]
        st.plotly_chart(charts.waterfall(start, steps, "Score"), config=CHART_TOOLS)
    listing.html(
        f'<p class="sum">Baseline <b>{explanation.baseline:.2f}</b></p>'
        + "".join(_family(title, parts, title == opened) for title, parts in families.items())
        + f'<p class="sum">Score <b>{explanation.score:.2f}</b></p>'
    )


def _family(title: str, parts: list[Contribution], is_open: bool) -> str:
    return (
        f'<details class="family"{" open" * is_open}>'
        f"<summary>{escape(title)} <b>{signed(total(parts))}</b></summary>"
        f"{feature_table(parts)}</details>"
    )


def feature_table(parts: list[Contribution]) -> str:
    rows = [
        [
            f"{escape(part.title)}<small>{escape(part.meaning)}</small>",
            f"{part.value:.2f}".removesuffix(".00"),
            signed(part.contribution, 3),
        ]
        for part in parts
    ]
    return table(["Feature", "Value", "Adds"], rows, "figures")
