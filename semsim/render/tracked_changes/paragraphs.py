"""Writes merged paragraphs into a story, each with its mark and its properties."""

from collections.abc import Iterator, Mapping, Sequence
from copy import deepcopy

from docx.opc.part import Part

from semsim.render.tracked_changes.elements import (
    KEPT,
    Element,
    canonical,
    child,
    make,
    name_of,
    properties,
)
from semsim.render.tracked_changes.importing import Importer
from semsim.render.tracked_changes.merging import Entry
from semsim.render.tracked_changes.revisions import Revisions
from semsim.render.tracked_changes.runs import RunWriter
from semsim.render.tracked_changes.tokens import FIELD_EDGE, MARK, Token

_BESIDE_THE_FORMAT = ("rPr", "sectPr")
"""The children of `w:pPr` that belong to the mark and to the section."""


class ParagraphWriter:
    """Rewrites the new version's paragraphs in place, and makes those that only the old had.

    A paragraph's properties belong to its mark. So where a mark comes or goes in the middle of a
    text, that text has the properties of one mark in the old version and of another in the new.
    """

    def __init__(
        self,
        parts: tuple[Part, Part],
        importer: Importer,
        revisions: Revisions,
        runs: RunWriter,
        new_tokens: Mapping[Element, list[Token]],
    ) -> None:
        self._parts = parts
        self._importer = importer
        self._revisions = revisions
        self._runs = runs
        self._new_tokens = new_tokens

    def write(self, entries: Sequence[Entry]) -> Iterator[tuple[Element, Element]]:
        """Yield each merged paragraph, with the one of either version that it comes from."""
        start = 0
        for stop, entry in enumerate(entries, start=1):
            if entry.token.kind == MARK:
                yield self._paragraph(entries[start:stop]), entry.token.paragraph
                start = stop

    def _paragraph(self, entries: Sequence[Entry]) -> Element:
        mark = entries[-1]
        old = _last_paragraph([entry.old for entry in entries])
        new = _last_paragraph([entry.new for entry in entries])
        paragraph = mark.new.paragraph if mark.new else self._deleted_paragraph(old, new)

        spans = self._runs.spans(entries)
        in_new = [entry.new for entry in entries if entry.new]
        is_recut = in_new != self._new_tokens.get(paragraph)
        if is_recut or any(span.fate != KEPT or span.formerly for span in spans):
            content = self._runs.elements(spans)
            paragraph[:] = [properties(paragraph, "pPr"), *content]
        if mark.fate != KEPT:
            self._revisions.track_mark(paragraph, mark.fate)
        if old is not None and new is not None:
            former = self._importer.paragraph_properties(old)
            if canonical(former) != canonical(_format(paragraph), ["divId"]):
                properties(paragraph, "pPr").append(self._revisions.make("pPrChange", former))
        return paragraph

    def _deleted_paragraph(self, old: Element, new: Element) -> Element:
        """Return an empty paragraph for a mark that only the old version has."""
        if new is None:
            settings = self._importer.paragraph_properties(old)
        else:
            settings = make("pPr", *map(deepcopy, _format(new)))
        for name in _BESIDE_THE_FORMAT:
            if (setting := child(old, "pPr", name)) is not None:
                settings.append(self._importer.copy(setting, *self._parts))
        return make("p", settings)


def _last_paragraph(tokens: Sequence[Token | None]) -> Element:
    """Return the paragraph that one version's tokens end in, or None if it has none here."""
    present = [token for token in tokens if token and token.kind != FIELD_EDGE]
    return present[-1].paragraph if present else None


def _format(paragraph: Element) -> list[Element]:
    settings = child(paragraph, "pPr")
    if settings is None:
        return []
    return [setting for setting in settings if name_of(setting) not in _BESIDE_THE_FORMAT]
