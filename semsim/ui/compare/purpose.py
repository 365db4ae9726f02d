"""What the visitor wants to know, and the menu of the models that can tell them."""

from typing import Literal

import streamlit as st

from semsim.lang import registry
from semsim.lang.en.translation import lacks_apertium
from semsim.pipeline.scoring import models
from semsim.ui import state

# The three questions that a visitor can ask.
SAME = "Do A and B mean the same?"
BACKED = "Is B backed by A?"
ANSWERED = "Does B give the answer A?"
# The question that a model answers, by the side that its task takes for the source.
_BY_SOURCE = {"": SAME, "a": BACKED, "b": ANSWERED}
_MODELS = {BACKED: "support", ANSWERED: "answer"}

# Each model's name in the menu, and what it is good for.
_MODEL_LABELS = {
    "reader": ("Reader", "best at telling what changed"),
    "contextual": ("Contextual", "faster, but less exact"),
    "support": ("Support", "checks each sentence of B"),
    "answer": ("Answer", "seeks the answer in a reply"),
    "multilingual": ("Multilingual", "in and across languages"),
    "semantiklue": ("SemantiKLUE (2014)", "pairs up similar words"),
    "ukp": ("UKP (2012)", "counts shared letters and words"),
    "ukp-run2": ("UKP run 2 (2012)", "also tries synonyms"),
    "paragraph-sentence": ("Cross-level", "paragraph A and sentence B"),
    "sentence-phrase": ("Cross-level", "sentence A and phrase B"),
    "phrase-word": ("Cross-level", "phrase A and word B"),
    "word-sense": ("Cross-level", "word A and dictionary sense B"),
    state.OWN_MODEL: ("Your own", "trained on the Models page"),
}


def asked() -> str:
    """Return the question that the chosen model answers."""
    return _answered_by(state.settings().model)


def _answered_by(name: str) -> str:
    return _BY_SOURCE[state.model(name).task.source]


def choose(question: str) -> None:
    """Switch to the usual model for this question."""
    case = state.settings().case
    state.show(case._replace(model=_MODELS.get(question) or models.default_for(case.language)))


def ask() -> None:
    st.session_state["purpose"] = asked()
    st.segmented_control(
        "What do you want to know?",
        _BY_SOURCE.values(),
        required=True,
        key="purpose",
        on_change=lambda: choose(st.session_state["purpose"]),
    )


def model_menu(labels: Literal["visible", "collapsed"] = "visible") -> None:
    """Show a menu of the models that answer the question, in the languages that were chosen."""
    question = asked()
    names = [name for name in state.model_names() if _answered_by(name) == question]
    if state.settings().language != registry.AUTO:
        names = [name for name in names if state.knows_the_languages(name)]
    titles = {name: _model_label(name) for name in names}
    st.selectbox(
        "Model",
        titles,
        format_func=lambda name: titles[name],
        key="model",
        persist_state="session",
        label_visibility=labels,
        width=335,
    )


def _model_label(name: str) -> str:
    title, use = _MODEL_LABELS[name]
    if lacks_apertium(state.model(name).translators):
        return f"{title}: Apertium is not installed"
    return f"{title}: {use}"
