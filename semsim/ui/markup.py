"""HTML for the pages. Users' text goes through here, never through Markdown."""

from pathlib import Path

import streamlit as st

from semsim.render.svg import escape

STATIC = Path(__file__).parent / "static"


def static(name: str) -> str:
    return (STATIC / name).read_text("utf-8")


def notice(message: str, kind: str = "warning") -> None:
    """Like st.warning and st.error, for a message that may quote a user's text."""
    st.html(f'<div class="notice {kind}" role="alert">{escape(message)}</div>')


def title(name: str, remark: str) -> None:
    st.html(f'<h1 class="title">{name} <span>{remark}</span></h1>')
