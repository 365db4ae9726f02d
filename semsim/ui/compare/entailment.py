"""Whether B follows from A, and the features that decided it."""

import streamlit as st

from semsim.comparison import Comparison
from semsim.models import entailment
from semsim.ui.markup import COMPARE

_VERDICTS = {
    "entailment": "B follows from A",
    "contradiction": "B contradicts A",
    "neutral": "B neither follows from A nor contradicts it",
}
_DECISIVE, _MOST_WORDS_UNASKED = 6, 300


def show(comparison: Comparison) -> None:
    pair = comparison.pair
    st.subheader("Does B follow from A?", anchor=False)
    if len(pair.a.words + pair.b.words) > _MOST_WORDS_UNASKED and not st.button("Find out"):
        return
    verdict = entailment.judge(pair)
    st.html(COMPARE.verdict(verdict.label, _VERDICTS[str(verdict.label)]))
    with st.expander("The features that decided it"):
        st.caption(
            f"{str(verdict.label).capitalize()} leads {verdict.rival} by {verdict.score:.2f}; "
            "these features add or take most. The verdict is SemantiKLUE's, learnt from picture "
            "captions (SICK, for non-commercial use), and has no part in the score."
        )
        decisive = sorted(verdict.contributions, key=lambda part: -abs(part.contribution))
        st.html(COMPARE.features(decisive[:_DECISIVE]))
