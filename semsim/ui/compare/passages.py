"""The overview of long texts: their sentences side by side."""

from functools import partial

import streamlit as st

from semsim.comparison import Comparison
from semsim.core.difference import Difference
from semsim.core.passage import Passage
from semsim.ui.chooser import chooser
from semsim.ui.markup import COMPARE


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
    differing = sum(any(difference.is_serious for difference in own) for own in found)
    st.caption(
        f"The sentences pair up into {len(found)} passages, and {differing} of them "
        "differ. The number is how alike the sides are, from 0 to 1. Choose one to see its words."
    )
    rows = [
        _row(comparison, passage, own) for passage, own in zip(pair.passages, found, strict=True)
    ]
    key = f"passage {hash((pair.a.string, pair.b.string))}"
    chosen = st.session_state.get(key, first)
    keep = partial(st.session_state.__setitem__, key)
    chooser(rows, "passages", keep, columns="1fr 3rem 1fr", head=["A", "Alike", "B"], chosen=chosen)
    return pair.passages[chosen]


def _row(comparison: Comparison, passage: Passage, differences: list[Difference]) -> list[str]:
    a, b = comparison.texts
    left = a.part(passage.a).string if passage.a else COMPARE.absent("A")
    right = b.part(passage.b).string if passage.b else COMPARE.absent("B")
    if not (passage.a and passage.b):
        return [left, "–", right, ""]
    remarks = "; ".join(difference.text for difference in differences if difference.is_serious)
    return [left, f"{passage.similarity:.2f}", right, remarks]
