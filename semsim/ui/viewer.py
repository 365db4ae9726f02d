"""Shows one of our SVG pictures, with hover, keyboard, word cards and downloads in the browser."""

from collections.abc import Mapping
from typing import Any

import streamlit as st

from semsim.ui.markup import static

_component = st.components.v2.component(
    "semsim_viewer", html=static("viewer.html"), css=static("viewer.css"), js=static("viewer.js")
)


def viewer(svg: str, key: str, cards: Mapping[str, Any] | None = None) -> None:
    """`cards` holds what a click on each word shows, by the word's `data-word`."""
    _component(key=key, data={"svg": svg, "cards": cards or {}, "name": f"semsim-{key}"})
