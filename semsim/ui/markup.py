"""HTML for the pages. Users' text goes through here, never through Markdown."""

from pathlib import Path

import streamlit as st

from semsim.figures.svg import escape

STATIC = Path(__file__).parent / "static"


def static(name: str) -> str:
    return (STATIC / name).read_text("utf-8")


def notice(message: str, kind: str = "warning") -> None:
    """Like st.warning and st.error, for a message that may quote a user's text."""
    st.html(f'<div class="notice {kind}" role="alert">{escape(message)}</div>')


def table(head: list[str], rows: list[list[str]], classes: str = "") -> str:
    """A table of cells that are HTML already."""
    header = "".join(f"<th>{cell}</th>" for cell in head)
    body = "".join(f"<tr>{''.join(f'<td>{cell}</td>' for cell in row)}</tr>" for row in rows)
    return f'<table class="plain {classes}"><thead><tr>{header}</tr></thead>{body}</table>'
