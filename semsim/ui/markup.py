"""HTML for the pages. Users' text goes through here, never through Markdown."""

from pathlib import Path

import streamlit as st

from semsim.errors import in_controls
from semsim.render.html import macros

PARTS, COMPARE, LEARN = macros("parts"), macros("compare"), macros("learn")
MODELS = macros("models")
STATIC = Path(__file__).parent / "static"


def static(name: str) -> str:
    return (STATIC / name).read_text("utf-8")


def notice(message: str, kind: str = "warning") -> None:
    """Like st.warning and st.error, for a message that may quote a user's text."""
    st.html(PARTS.notice(in_controls(message), kind))


def paragraph(text: str, classes: str = "") -> None:
    st.html(PARTS.paragraph(text, classes))


def title(name: str, remark: str = "") -> None:
    st.html(PARTS.title(name, remark))
