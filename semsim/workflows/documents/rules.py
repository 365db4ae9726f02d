"""Classes the edits for which the answer is exact, so that they need not be read."""

import re
from typing import NamedTuple
from urllib.parse import urlsplit

from semsim.core.difference import CONFIDENT, CRITICAL, LIKELY, MAJOR
from semsim.pipeline.parsing import vocabulary
from semsim.workflows.documents import form, inline, references, signs
from semsim.workflows.documents.document import CELL_WALL, EMPTY_CELL, link_targets
from semsim.workflows.documents.edits import FORM, MEANING, WORDING
from semsim.workflows.documents.exact import substance

_CONFIDENCE_FOR_A_LINK = 0.6
"""The probability that a link to another page changes the meaning. Chosen, not fitted."""
_TICK = re.compile(r"[☐☑☒✓✔✗✘✅❌]|\[[ xX]?\]")
_PAGE_COUNT = re.compile(
    rf"(?:\b{vocabulary.PAGE} ?|[-–] )?{inline.PAGE_NUMBER}"
    rf"(?: ?(?:{vocabulary.OF_PAGES}|/) ?{inline.PAGE_NUMBER}| [-–])?"
)


class Ruling(NamedTuple):
    """The class of an edit. Only a change of meaning has a kind and a severity."""

    class_: str
    kind: str = ""
    confidence: float | None = None
    """The probability that it is a change of meaning."""
    severity: str = MAJOR


def on_what_is_not_words(old: str, new: str) -> Ruling | None:
    """Return the ruling on objects, ticks, and hidden or struck words, if they differ."""
    before, after = inline.unread_in(old), inline.unread_in(new)
    if before != after:
        return Ruling(MEANING, _kind_by_sides(before, after), LIKELY)
    if old and new and _TICK.findall(old.casefold()) != _TICK.findall(new.casefold()):
        return Ruling(MEANING, "replacement", CONFIDENT)

    void_before, void_after = _voided_words(old), _voided_words(new)
    if void_before == void_after:
        return None
    if inline.in_force(old) != inline.in_force(new):
        kind = "omission" if len(void_after) > len(void_before) else "addition"
        return Ruling(MEANING, kind, CONFIDENT)
    if inline.HIDDEN in inline.voidings_in(f"{old} {new}"):
        return Ruling(MEANING, _kind_by_sides(void_before, void_after), LIKELY)
    return Ruling(WORDING)  # words that were struck out before are now gone, or the reverse


def _voided_words(text: str) -> list[str]:
    return [word for word in text.split() if inline.voidings_in(word)]


def _kind_by_sides(old: object, new: object) -> str:
    if old and new:
        return "replacement"
    return "addition" if new else "omission"


def on_links(old: str, new: str) -> Ruling:
    """Return the ruling on the targets of two texts' links."""
    before, after = link_targets(old), link_targets(new)
    if list(map(_page, before)) != list(map(_page, after)):
        return Ruling(MEANING, "verbatim", _CONFIDENCE_FOR_A_LINK)
    return Ruling(FORM if before == after else WORDING)


def _page(target: str) -> tuple[str, ...]:
    """Return a link's site, page name and query. At another path it is still the same page."""
    try:
        parts = urlsplit(target)
    except ValueError:
        return (target,)
    return parts.netloc, parts.path.rstrip("/").rpartition("/")[2], parts.query


def on_words(
    old: str, new: str, conventions: signs.Conventions, is_heading: bool = False
) -> Ruling | None:
    """Return the ruling on two texts, or None if it takes reading."""
    old, new = _PAGE_COUNT.sub("", old), _PAGE_COUNT.sub("", new)
    if (CELL_WALL in old.split()) != (CELL_WALL in new.split()):  # as a PDF has no cells
        old, new = _without_cells(old), _without_cells(new)
    if form.is_only_form(old, new, is_heading):
        return Ruling(FORM)
    a, b = substance(old), substance(new)
    if not (a and b) and (a or b):
        return Ruling(MEANING, _kind_by_sides(a, b), CONFIDENT)
    if kind := signs.kind_of_change(old, new, conventions):
        return Ruling(MEANING, kind, CONFIDENT if kind == "number" else LIKELY)
    if signs.has_the_same_words(old, new):
        return Ruling(WORDING)
    if _refer_to_other_clauses(old, new):
        return Ruling(MEANING, "number", CONFIDENT, CRITICAL)
    return None


def _without_cells(text: str) -> str:
    return " ".join(word for word in text.split() if word not in (CELL_WALL, EMPTY_CELL))


def _refer_to_other_clauses(old: str, new: str) -> bool:
    before = references.pointers(old)
    after = references.pointers(new)
    return bool(before - after and after - before)
