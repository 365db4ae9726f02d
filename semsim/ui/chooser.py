"""A table of our own HTML whose rows are buttons. Unlike st.dataframe, it wraps long texts."""

from collections.abc import Callable, Sequence

import streamlit as st

from semsim.render.html import as_html, source
from semsim.ui.markup import static

_component = st.components.v2.component(
    "semsim_chooser",
    html="<div class='rows'></div>",
    css=static("chooser.css") + source("reading.css") + source("analyse.css"),
    js=static("chooser.js"),
)


def chooser(
    rows: Sequence[Sequence[object]],
    key: str,
    on_choose: Callable[[int], object],
    *,
    columns: str = "1fr",
    head: Sequence[str] = (),
    chosen: int | None = None,
    leads_to: str = "",
    menus: Sequence[Sequence[object]] = (),
    on_menu: Callable[[str, str], object] | None = None,
) -> None:
    """Show the rows as buttons, and call `on_choose` with the index of one that is clicked.

    `columns` is a CSS grid template, and a cell beyond its columns is a remark under its row.
    A click scrolls to the heading whose anchor is `leads_to`.
    `menus` has, for each row, the cells of a line under it. When a `<select>` in one changes,
    `on_menu` gets its name and its value.
    """

    def clicked() -> None:
        number = st.session_state[key].get("clicked")
        if isinstance(number, int) and 0 <= number < len(rows):
            on_choose(number)

    def selected() -> None:
        choice = st.session_state[key].get("selected")
        if choice and on_menu:
            on_menu(*choice)

    data = {
        "rows": [[as_html(cell) for cell in row] for row in rows],
        "menus": [[as_html(cell) for cell in line] for line in menus],
        "head": [as_html(cell) for cell in head],
        "columns": columns,
        "chosen": chosen,
        "leadsTo": leads_to,
    }
    _component(key=key, data=data, on_clicked_change=clicked, on_selected_change=selected)
