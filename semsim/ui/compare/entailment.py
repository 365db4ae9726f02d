"""SemantiKLUE's entailment classifier, on request, and the features that decided its label."""

import streamlit as st

from semsim.pipeline.scoring.comparison import Comparison
from semsim.pipeline.scoring.models import entailment
from semsim.ui.markup import COMPARE

_LABELS = {
    "entailment": "it takes B to follow from A",
    "contradiction": "it takes B to contradict A",
    "neutral": "it takes B neither to follow from A nor to contradict it",
}
# How many of the features that add or take most are listed.
_FEATURES_SHOWN = 6


def show(comparison: Comparison) -> None:
    judgement = entailment.judge(comparison.pair)
    st.html(COMPARE.verdict(judgement.label, _LABELS[str(judgement.label)]))
    st.caption(
        "This classifier of 2014 learnt from picture captions (SICK, for non-commercial use), and "
        "is often wrong on other text. It has no part in the score or the verdict above. "
        f"{str(judgement.label).capitalize()} leads {judgement.rival} by {judgement.score:.2f}; "
        "these features add or take most."
    )
    decisive = sorted(judgement.contributions, key=lambda part: -abs(part.contribution))
    st.html(COMPARE.features(decisive[:_FEATURES_SHOWN]))
