"""Writes the merged tokens of one paragraph as runs, within their revisions and links."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from copy import deepcopy
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

from docx.opc.part import Part

from semsim.render.tracked_changes.elements import (
    DELETED,
    INSERTED,
    KEPT,
    Element,
    canonical,
    child,
    make,
    make_text,
    name_of,
    remove,
    w,
)
from semsim.render.tracked_changes.importing import Importer
from semsim.render.tracked_changes.merging import Entry
from semsim.render.tracked_changes.revisions import Revisions
from semsim.render.tracked_changes.tokens import (
    WRAPPER_PROPERTIES,
    Piece,
    Token,
    field_character,
    link_target,
)

_UNSEEN_FORMATTING = ("lang", "noProof", "webHidden", "bCs", "iCs", "szCs", "hint")
_DELETED_NAMES = {w("t"): w("delText"), w("instrText"): w("delInstrText")}


class Span(NamedTuple):
    """A piece as it is to be written."""

    piece: Piece
    fate: str
    wrappers: tuple[Element, ...]
    formerly: Piece | None = None
    """If it is kept and was formatted otherwise, its piece of the old version."""


class RunWriter:
    """Writes into one part of the new file, and takes what was deleted from one of the old."""

    def __init__(
        self,
        parts: tuple[Part, Part],
        importer: Importer,
        revisions: Revisions,
        compare_contents: Callable[[Element, Element, str], None],
    ) -> None:
        """`compare_contents` gets each object, in the old and the new file, with its fate."""
        self._old_part, self._new_part = parts
        self._importer = importer
        self._revisions = revisions
        self._compare_contents = compare_contents
        self._old_formats: dict[Element, Hashable] = {}
        self._new_formats: dict[Element, Hashable] = {}
        self._lasting_wrappers: dict[Element, Element] = {}
        """For a wrapper of either version that holds kept text, the new version's."""
        self._written_wrappers: set[Element] = set()

    def spans(self, entries: Sequence[Entry]) -> list[Span]:
        """Return the spans of a paragraph's entries, but for its mark."""
        spans: list[Span] = []
        for entry in entries:
            if entry.old and entry.new:
                spans += self._kept_spans(entry.old, entry.new)
                continue
            for piece in entry.token.pieces:
                if not piece.is_passive:
                    spans.append(Span(piece, entry.fate, piece.wrappers))
                elif entry.new:
                    spans.append(Span(piece, KEPT, piece.wrappers))
        return [span for span in self._rewrapped(spans) if span.piece.name != "p"]

    def _kept_spans(self, old: Token, new: Token) -> Iterator[Span]:
        old_pieces, new_pieces = old.pieces, new.pieces
        if len(old_pieces) > 1 or len(new_pieces) > 1:
            old_pieces, new_pieces = _characters(old_pieces), _characters(new_pieces)
        partners = (piece for piece in old_pieces if _is_shown(piece))
        for piece in new_pieces:
            partner = next(partners, None) if _is_shown(piece) else None
            if partner is None or partner.name != piece.name:
                yield Span(piece, KEPT, piece.wrappers)
                continue
            if not piece.is_text and piece.name != "p":
                self._compare_contents(partner.content, piece.content, KEPT)
            self._lasting_wrappers.update(zip(piece.wrappers, piece.wrappers, strict=True))
            self._lasting_wrappers.update(zip(partner.wrappers, piece.wrappers, strict=False))
            yield Span(piece, KEPT, piece.wrappers, self._if_reformatted(partner, piece))

    def _if_reformatted(self, old: Piece, new: Piece) -> Piece | None:
        if old.run is None or new.run is None:
            return None
        if old.run not in self._old_formats:
            settings = self._importer.run_properties(old.run, old.paragraph)
            self._old_formats[old.run] = _format(settings)
        if new.run not in self._new_formats:
            self._new_formats[new.run] = _format(child(new.run, "rPr"))
        return None if self._old_formats[old.run] == self._new_formats[new.run] else old

    def _rewrapped(self, spans: list[Span]) -> list[Span]:
        """Return the spans, with the deleted ones in the new version's links and controls."""
        rewrapped = []
        replacement: tuple[Element, ...] = ()
        for span in reversed(spans):
            if span.fate != DELETED:
                replacement = span.wrappers if span.fate == INSERTED else ()
                rewrapped.append(span)
                continue
            wrappers = []
            for depth, wrapper in enumerate(span.wrappers):
                if wrapper in self._lasting_wrappers:
                    wrappers.append(self._lasting_wrappers[wrapper])
                elif name_of(wrapper) == "hyperlink":
                    wrappers.append(wrapper)
                elif depth < len(replacement) and replacement[depth].tag == wrapper.tag:
                    wrappers.append(replacement[depth])
            rewrapped.append(span._replace(wrappers=tuple(wrappers)))
        return rewrapped[::-1]

    def elements(self, spans: Sequence[Span], depth: int = 0) -> list[Element]:
        """Return what a paragraph holds, or a wrapper at some depth within it."""
        elements: list[Element] = []
        for wrapper, group in groupby(spans, lambda span: span.wrappers[depth : depth + 1]):
            inner = list(group)
            if not wrapper:
                elements += self._tracked(inner)
            elif name_of(wrapper[0]) == "hyperlink" and wrapper[0] not in self._lasting_wrappers:
                elements += self.elements(self._as_field(wrapper[0], inner), depth + 1)
            else:
                elements += self._wrapped(wrapper[0], inner, depth)
        return elements

    def _as_field(self, link: Element, spans: list[Span]) -> list[Span]:
        """Return a new or deleted link as a field, the only form in which Word tracks one."""
        changed = next((span for span in spans if span.fate != KEPT), None)
        if changed is None:
            return spans
        part = self._old_part if changed.fate == DELETED else self._new_part
        instruction = " HYPERLINK "
        if target := link_target(link, part):
            instruction += '"{}" '.format(target.replace("\\", "\\\\").replace('"', "%22"))
        if anchor := link.get(w("anchor")):
            instruction += f'\\l "{anchor}" '

        def span_of(content: Element) -> Span:
            piece = replace(changed.piece, content=content, run=make("r"))
            return Span(piece, changed.fate, ())

        code = make_text(instruction, "instrText")
        start = (field_character("begin"), code, field_character("separate"))
        return [*map(span_of, start), *spans, span_of(field_character("end"))]

    def _wrapped(self, wrapper: Element, spans: list[Span], depth: int) -> list[Element]:
        copy = wrapper.makeelement(wrapper.tag, wrapper.attrib)
        copy.extend(deepcopy(each) for each in wrapper if name_of(each) in WRAPPER_PROPERTIES)
        if wrapper in self._written_wrappers:
            remove(child(copy, "sdtPr", "id"))
        self._written_wrappers.add(wrapper)
        content = self.elements(spans, depth + 1)
        if name_of(wrapper) != "sdt":
            copy.extend(content)
            return [copy]
        if wrapper in self._lasting_wrappers or any(span.fate == DELETED for span in spans):
            copy.append(make("sdtContent", *content))
            return [copy]
        # Word tracks a new content control by a range around each of its two tags.
        opening, closing = (self._revisions.make_range("customXmlIns") for _ in range(2))
        copy.append(make("sdtContent", opening[1], *content, closing[0]))
        return [opening[0], copy, closing[1]]

    def _tracked(self, spans: list[Span]) -> Iterator[Element]:
        for fate, group in groupby(spans, lambda span: span.fate):
            alike = list(group)
            runs = list(self._runs(alike))
            if fate == KEPT:
                yield from runs
            else:
                revision = self._revisions.make(fate, *runs)
                self._revisions.by_paragraph[alike[0].piece.paragraph].append(revision)
                yield revision

    def _runs(self, spans: list[Span]) -> Iterator[Element]:
        def runs_of(span: Span) -> tuple[Element, Element]:
            return span.piece.run, span.formerly.run if span.formerly else None

        for (run, _), group in groupby(spans, runs_of):
            alike = list(group)
            if run is None:
                yield from self._contents(alike)
            else:
                yield make("r", *self._properties(alike[0]), *self._contents(alike))

    def _properties(self, span: Span) -> list[Element]:
        """Return a run's `w:rPr`, if it needs one."""
        piece = span.piece
        if span.fate == DELETED:
            settings = self._importer.run_properties(piece.run, piece.paragraph)
        else:
            original = child(piece.run, "rPr")
            settings = make("rPr") if original is None else deepcopy(original)
        if span.formerly:
            former = self._importer.run_properties(span.formerly.run, span.formerly.paragraph)
            settings.append(self._revisions.make("rPrChange", former))
        return [settings] if len(settings) else []

    def _contents(self, spans: list[Span]) -> Iterator[Element]:
        fate = spans[0].fate
        for is_text, pieces in groupby((span.piece for span in spans), lambda piece: piece.is_text):
            if is_text:
                text = "".join(piece.content for piece in pieces)
                yield make_text(text, "delText" if fate == DELETED else "t")
            else:
                yield from (self._object(piece.content, fate) for piece in pieces)

    def _object(self, element: Element, fate: str) -> Element:
        if fate == INSERTED:
            self._compare_contents(None, element, fate)
        if fate != DELETED:
            return element
        copy = self._importer.copy(element, self._old_part, self._new_part)
        for text in copy.iter(*_DELETED_NAMES):
            text.tag = _DELETED_NAMES[text.tag]
        self._compare_contents(element, copy, fate)
        return copy


def _format(settings: Element) -> Hashable:
    """Return what can be seen of a run's properties."""
    seen = [
        setting
        for setting in (() if settings is None else settings)
        if name_of(setting) != "rFonts" or set(setting.attrib) - {w("hint")}
    ]
    return canonical(seen, _UNSEEN_FORMATTING)


def _is_shown(piece: Piece) -> bool:
    return not piece.is_passive and piece.name not in ("fldChar", "instrText")


def _characters(pieces: list[Piece]) -> list[Piece]:
    """Return the pieces with their text cut into characters, as runs may part a word anywhere."""
    characters: list[Piece] = []
    for piece in pieces:
        if piece.is_text:
            characters += (replace(piece, content=character) for character in piece.content)
        else:
            characters.append(piece)
    return characters
