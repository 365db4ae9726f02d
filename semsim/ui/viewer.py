"""Shows one of our SVG pictures, with hover, keyboard, word cards and downloads in the browser."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import streamlit as st

from semsim.render.html import source
from semsim.ui.markup import static

_component = st.components.v2.component(
    "semsim_viewer",
    html=static("viewer.html"),
    css=static("viewer.css") + source("reading.css"),
    js=source("reading.js") + static("downloads.js") + static("viewer.js"),
)


def viewer(
    svg: str | Sequence[str],
    key: str,
    cards: Mapping[str, Any] | None = None,
    *,
    tikz: Sequence[str] = (),
    reading: str = "",
    is_opened: bool = False,
    on_open: Callable[[object, object], None] | None = None,
    max_scale: float = 1.25,
    presenting: bool = False,
) -> None:
    """Show a picture. Of several forms of it, the browser takes the first that fits.

    `cards` holds what a click on each word shows, by the word's `data-word`. `on_open` gets the
    passage and the phrase that a click asks for, as the browser sent them.
    """

    def opened() -> None:
        wanted = st.session_state[key].get("open")
        if on_open and isinstance(wanted, Mapping):
            on_open(wanted.get("passage"), wanted.get("phrase"))

    data = {
        "forms": [svg] if isinstance(svg, str) else list(svg),
        "tikz": list(tikz),
        "cards": cards or {},
        "reading": str(reading),
        "isOpened": is_opened,
        "maxScale": max_scale,
        "presenting": presenting,
        "name": f"semsim-{key}",
    }
    _component(key=key, data=data, on_open_change=opened)
