"""Shows one of our SVG pictures, with hover, keyboard, word cards and downloads in the browser."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import streamlit as st

from semsim.ui.markup import static

_component = st.components.v2.component(
    "semsim_viewer", html=static("viewer.html"), css=static("viewer.css"), js=static("viewer.js")
)


class Note(NamedTuple):
    """A remark above the picture that lights its words when it is pointed at."""

    text: str
    cost: str
    words: list[str]
    severity: str


def viewer(
    svg: str,
    key: str,
    cards: Mapping[str, Any] | None = None,
    notes: Sequence[Note] = (),
    *,
    tikz: str = "",
    max_scale: float = 1.25,
    presenting: bool = False,
) -> None:
    """`cards` holds what a click on each word shows, by the word's `data-word`."""
    data = {"svg": svg, "cards": cards or {}, "notes": [note._asdict() for note in notes]}
    look = {"maxScale": max_scale, "presenting": presenting}
    _component(key=key, data={**data, **look, "tikz": tikz, "name": f"semsim-{key}"})
