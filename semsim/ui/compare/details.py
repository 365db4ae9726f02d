"""The expandable sections, which are drawn only when opened."""

import json

import streamlit as st

from semsim.api.result import Result
from semsim.pipeline.scoring.comparison import Comparison
from semsim.render import charts
from semsim.render.picture import graph
from semsim.ui import state
from semsim.ui.compare import entailment
from semsim.ui.compare.contributions import CHART_TOOLS
from semsim.ui.markup import COMPARE
from semsim.ui.viewer import viewer

# The largest matrix that is drawn: 200 words by 200. A larger one could not be read.
_MAX_CELLS = 40_000


def show(comparison: Comparison) -> None:
    st.subheader("More detail", anchor=False)
    sections = {
        "matrix": ("Similarity matrix", _matrix),
        "graphs": ("Dependency graphs", _graphs),
        "entailment": ("SemantiKLUE's entailment classifier (non-commercial)", entailment.show),
        "json": ("JSON", _json),
    }
    pipeline = comparison.pair.pipeline
    # The classifier knows only pairs of English sentences.
    if pipeline.task.source or pipeline.encoder.is_multilingual:
        del sections["entailment"]
    for name, (title, draw) in sections.items():
        if section := state.section(title, name):
            with section:
                draw(comparison)
    st.html(COMPARE.signature(comparison.model.signature))


def _matrix(comparison: Comparison) -> None:
    alignment = comparison.alignment(state.word_measure(comparison))
    if len(alignment.rows) * len(alignment.columns) > _MAX_CELLS:
        st.write("These texts have too many words for a readable matrix. Compare a shorter part.")
        return
    if comparison.pair.constraints:
        best = "the best choice that keeps to your forced and forbidden links"
    else:
        best = "no other choice has a larger total"
    st.caption(f"The framed cells are the links: {best}.")
    figure = charts.heat_map(*comparison.texts, alignment)
    st.plotly_chart(figure, config=CHART_TOOLS)


def _graphs(comparison: Comparison) -> None:
    st.caption(
        "Each arc runs from a word to one that depends on it. Prepositions and conjunctions, "
        "in italics, have become the labels of arcs."
    )
    for side, text in zip("ab", comparison.texts, strict=True):
        viewer(graph(text, side), f"graph-{side}")


def _json(comparison: Comparison) -> None:
    content = Result(comparison, state.word_measure(comparison)).to_dict()
    text = json.dumps(content, ensure_ascii=False, indent=2)
    st.download_button("Download", text, "semsim.json", "application/json", on_click="ignore")
    st.code(text, "json", height=420)
