"""The menus of languages, and the switch to those that the texts look like."""

from collections.abc import Callable
from typing import Any

import streamlit as st

from semsim.lang import registry
from semsim.pipeline.scoring import models
from semsim.pipeline.scoring.comparison import Comparison, languages
from semsim.pipeline.scoring.models.languages import MULTILINGUAL
from semsim.ui import state


def menu(label: str, key: str, **options: Any) -> str:
    titles = {code: language.title for code, language in registry.LANGUAGES.items()}
    name: Callable[[str], str] = titles.__getitem__
    return st.selectbox(
        label, titles, format_func=name, key=key, persist_state="session", **options
    )


def both_menus(key: str, first: str, second: str) -> str:
    """For a table's two kinds of text. Returns the choice, as `language=` takes it."""
    codes = [
        menu(f"Language of {side}", f"{key} {n}", width=140)
        for n, side in enumerate((first, second))
    ]
    return registry.written(registry.chosen(",".join(codes)))


def show_for(side: str) -> None:
    label = f"Language of {side.upper()}"
    menu(label, f"language_{side}", on_change=_fit_model, label_visibility="collapsed", width=140)


def choose(language: str) -> None:
    a, b = registry.chosen(language)
    if language != state.settings().language:
        st.session_state.update(language_a=a.code, language_b=b.code)
        _fit_model()


def _fit_model() -> None:
    """The model stays if it knows the new languages and is not there for their sake alone."""
    now = state.settings()
    if now.model == MULTILINGUAL or not state.knows_the_languages(now.model):
        st.session_state["model"] = models.default_for(now.language)


def offer_switch(comparison: Comparison) -> None:
    if choice := languages.suggestion(comparison.pair):
        label = f"Compare as {registry.titles(registry.chosen(choice))}"
        st.button(label, on_click=choose, args=[choice], type="primary")
