"""Cuts a long list of rows into pages, and turns to the row that is open."""

import math

import numpy as np
import streamlit as st

# Each row is drawn with its differences marked, so a long list comes in pages.
_ROWS_PER_PAGE = 50


def current_page(rows: np.ndarray, opened: int | None, key: str, shown_key: str) -> list[int]:
    """Return the rows of the page to show. Under `shown_key`, the session notes the open row.

    The list turns to a row that has just been opened, since Next may step over a page's end.
    """
    places = np.flatnonzero(rows == opened)
    if len(places) and st.session_state.get(shown_key) != opened:
        st.session_state[key] = int(places[0]) // _ROWS_PER_PAGE + 1
    st.session_state[shown_key] = opened
    start = (st.session_state.get(key, 1) - 1) * _ROWS_PER_PAGE
    return rows[start : start + _ROWS_PER_PAGE].tolist()


def show(row_count: int, key: str) -> None:
    """Show the box that chooses a page, if there are several."""
    pages = math.ceil(row_count / _ROWS_PER_PAGE)
    if pages > 1:
        st.number_input(f"Page, of {pages:,}", 1, pages, key=key, width=160)
