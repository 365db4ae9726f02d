"""A document's words as HTML, with its struck and hidden words and its objects drawn as such."""

import re

from markupsafe import Markup

from semsim.render.html import as_html
from semsim.workflows.documents import inline

_LABELS = {inline.STRUCK: "struck out", inline.HIDDEN: "hidden"}
_OBJECT = re.compile(rf"⟦({'|'.join(inline.OBJECT_KINDS)}):[0-9a-f]+⟧")
_VOIDED_RUN = re.compile(rf"⟦({'|'.join(_LABELS)}):[^⟦⟧]+⟧(?: ?⟦\1:[^⟦⟧]+⟧)*")
"""Neighbouring words with the same note, and with no other note inside them."""


def drawn(text: str) -> Markup:
    """Return a text escaped, with an element in place of each note that `inline` writes."""
    html = str(as_html(text))
    html = html.replace(inline.PAGE_NUMBER, _chip("page number"))
    html = _OBJECT.sub(lambda found: _chip(found[1].replace("-", " ")), html)
    # A word can be both struck and hidden. The inner note is drawn first.
    while _VOIDED_RUN.search(html):
        html = _VOIDED_RUN.sub(_voided, html)
    return Markup(inline.readable(html))  # for a struck word that has such a bracket itself


def _chip(label: str) -> str:
    return f'<span class="chip">{label}</span>'


def _voided(run: re.Match[str]) -> str:
    how = run[1]
    words = run[0].replace(f"⟦{how}:", "").replace("⟧", "")
    return f'<span class="voided {how}"><small>{_LABELS[how]}:</small> {words}</span>'
