"""The menus of languages, and the switch to those that the texts look like."""

from typing import Any

import streamlit as st

from semsim.lang import registry
from semsim.pipeline.scoring import models
from semsim.pipeline.scoring.comparison import Comparison, languages
from semsim.pipeline.scoring.models.languages import MULTILINGUAL
from semsim.ui import state


def menu(label: str, key: str, detects: bool = True, **options: Any) -> str:
    """Show a menu of all languages, and return the chosen one's code."""
    titles = {registry.AUTO: "Detect"} if detects else {}
    titles |= {code: language.title for code, language in registry.LANGUAGES.items()}
    return st.selectbox(
        label,
        titles,
        format_func=lambda code: titles[code],
        key=key,
        persist_state="session",
        **options,
    )


def both_menus(key: str, first: str, second: str, detects: bool = True) -> str:
    """Show a menu for each of a table's two texts. Return the choice as `language=` takes it."""
    code_a = menu(f"Language of {first}", f"{key} 0", detects, width=140)
    code_b = menu(f"Language of {second}", f"{key} 1", detects, width=140)
    return ",".join(dict.fromkeys([code_a, code_b]))


def show_for(side: str) -> None:
    """Show the menu for one of the Compare page's texts."""
    menu(f"Language of {side.upper()}", f"language_{side}", on_change=_fit_model, width=240)


def choose(language: str) -> None:
    """Set the Compare page's languages, and a model that reads them."""
    a, b = registry.chosen(language)
    if language != state.settings().language:
        st.session_state.update(language_a=a.code, language_b=b.code)
        _fit_model()


def _fit_model() -> None:
    """Switch to the default model for the new languages.

    The chosen model stays if it knows them, unless it is the multilingual one, which was there
    only for the sake of the earlier languages.
    """
    settings = state.settings()
    if settings.model == MULTILINGUAL or not state.knows_the_languages(settings.model):
        st.session_state["model"] = models.default_for(settings.language)


def offer_switch(comparison: Comparison) -> None:
    """Show a button if the texts look like other languages than those that they were read in."""
    if choice := languages.suggestion(comparison.pair):
        label = f"Compare as {registry.titles(registry.chosen(choice))}"
        st.button(label, on_click=choose, args=[choice], type="primary")
