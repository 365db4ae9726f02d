"""HTML for the pages. Users' text goes through here, never through Markdown."""

from pathlib import Path

import streamlit as st

from semsim.errors import in_controls
from semsim.render.html import macros

# The Jinja macros of the files in semsim/render/templates.
PARTS = macros("parts")
COMPARE = macros("compare")
ALIGNMENTS = macros("alignments")
LEARN = macros("learn")
MODELS = macros("models")

STATIC = Path(__file__).parent / "static"


def static(name: str) -> str:
    """Return the content of one of the app's CSS, JavaScript or HTML files."""
    return (STATIC / name).read_text("utf-8")


def notice(message: str, kind: str = "warning") -> None:
    """Show a message as st.warning and st.error do, but leave a user's text in it unaltered."""
    st.html(PARTS.notice(in_controls(message), kind))


def paragraph(text: str, classes: str = "") -> None:
    st.html(PARTS.paragraph(text, classes))


def title(name: str, remark: str = "") -> None:
    st.html(PARTS.title(name, remark))
