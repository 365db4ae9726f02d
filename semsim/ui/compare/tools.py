"""What stands out of the answer's way: examples, languages, sharing and presenting."""

import streamlit as st

from semsim.pipeline.scoring import models
from semsim.ui import languages, state
from semsim.ui.compare import own_examples, sharing, steps
from semsim.ui.examples import EXAMPLES, ExampleList


def show() -> None:
    """Show the row of tools, which a wide screen has in the bar at the top."""
    with st.container(horizontal=True, vertical_alignment="center", key="tools"):
        with st.popover("My examples", type="tertiary"):
            own_examples.show()
        language_menus()
        with st.popover("Share", type="tertiary"):
            sharing.show()
        present_switch()


def language_menus() -> None:
    with st.popover("Languages", type="tertiary"):
        languages.show_for("a")
        languages.show_for("b")


def present_switch() -> None:
    st.toggle("Present", key="present", persist_state="session")


def example_menu(names_the_current: bool = False) -> None:
    """Show the menu of examples. It stays narrow, unless it is to name the one on screen."""
    st.session_state["example"] = _example_on_screen() if names_the_current else None
    st.selectbox(
        "Example",
        _examples(),
        key="example",
        on_change=_open_example,
        placeholder="Examples",
        label_visibility="collapsed",
        width=320 if names_the_current else 125,
    )


def _examples() -> ExampleList:
    """Return the visitor's examples, and then the built-in ones that have other names."""
    saved = own_examples.listed()
    return saved | {name: case for name, case in EXAMPLES.items() if name not in saved}


def _example_on_screen() -> str | None:
    """Return the name of an example with the current texts, if possible with their settings too."""
    current = state.settings().case
    examples = _examples()
    with_these_texts = [name for name, case in examples.items() if case.texts == current.texts]
    for name in with_these_texts:
        if examples[name] == current:
            return name
    return with_these_texts[0] if with_these_texts else None


def _open_example() -> None:
    """Show the chosen example. A built-in one that needs no particular model keeps the chosen."""
    name = st.session_state["example"]
    if not name:
        return
    case = _examples()[name]
    model = state.settings().model
    is_model_general = model not in {example.model for example in EXAMPLES.values()}
    suits_any_model = name not in own_examples.listed() and case.model == models.DEFAULT
    if suits_any_model and is_model_general:
        case = case._replace(model=model)
    steps.open_example(case)
