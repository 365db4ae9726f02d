"""The overview of long texts: their sentences side by side."""

import streamlit as st

from semsim.comparison import Comparison
from semsim.core.difference import Difference
from semsim.core.passage import Passage
from semsim.render.svg import escape
from semsim.ui.chooser import chooser


def differences_in(comparison: Comparison, passage: Passage) -> list[Difference]:
    a, b = set(passage.a), set(passage.b)
    return [d for d in comparison.differences if not (a.isdisjoint(d.a) and b.isdisjoint(d.b))]


def choose(comparison: Comparison) -> Passage:
    """Show the overview, and return the passage to draw: at first, that of the gravest change."""
    pair = comparison.pair
    found = [differences_in(comparison, passage) for passage in pair.passages]
    first = next(
        (k for k, own in enumerate(found) if own and own[0] is comparison.differences[0]), 0
    )
    st.caption(
        f"The sentences pair up into {len(found)} passages, and {sum(map(bool, found))} of them "
        "differ. The number is how alike the sides are, from 0 to 1. Choose one to see its words."
    )
    rows = [
        _row(comparison, passage, own) for passage, own in zip(pair.passages, found, strict=True)
    ]
    key = f"passage {hash((pair.a.string, pair.b.string))}"
    chosen = st.session_state.get(key, first)
    head, columns = ["A", "Alike", "B"], "1fr 3rem 1fr"
    chooser(
        rows,
        "passages",
        lambda k: st.session_state.update({key: k}),
        columns=columns,
        head=head,
        chosen=chosen,
    )
    return pair.passages[chosen]


def _row(comparison: Comparison, passage: Passage, differences: list[Difference]) -> list[str]:
    a, b = (
        escape(text.part(positions).string) if positions else f"<i>Not in {side}</i>"
        for side, text, positions in (
            ("A", comparison.pair.a, passage.a),
            ("B", comparison.pair.b, passage.b),
        )
    )
    both = passage.a and passage.b
    middle = f"{passage.similarity:.2f}" if both else "–"
    remarks = escape("; ".join(difference.text for difference in differences)) if both else ""
    return [a, middle, b, remarks]
