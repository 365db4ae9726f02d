"""Cuts paragraphs into tokens, the units that are kept, deleted or inserted as a whole.

A token is a word, a sign, a space, an object such as a picture, a field, or a paragraph's mark.
Words run across Word's runs, so a token has a piece for each run that it touches.
"""

import re
from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from typing import NamedTuple

from docx.opc.part import Part
from docx.oxml.ns import qn

from semsim.render.tracked_changes.elements import (
    Element,
    child,
    make,
    make_text,
    name_of,
    w,
)
from semsim.render.tracked_changes.fingerprints import fingerprint
from semsim.render.tracked_changes.styles import StyleSheet
from semsim.workflows.documents.formats.word.package import address

# The kinds of token.
WORD = "word"
SIGN = "sign"
SPACE = "space"
OBJECT = "object"
FIELD_EDGE = "field edge"
"""The start or the end of a field that spans paragraphs, such as a table of contents."""
MARK = "mark"

_UNSPACED = r"\u0e00-\u0eff\u3000-\u9fff\uff00-\uffef"
"""Scripts without spaces between words, which are compared character by character."""
_LETTER = rf"(?:(?![{_UNSPACED}])[\w\u0300-\u036f\u0590-\u0dff])"
_TOKEN = re.compile(rf"{_LETTER}+(?:(?:[-'’]|(?<=\d)[.,:/](?=\d)){_LETTER}+)*|\s+|.", re.DOTALL)
_PAGE_FIELD = re.compile(r"(PAGE|NUMPAGES|SECTIONPAGES|PAGEREF)\b", re.IGNORECASE)
_WRAPPERS = ("hyperlink", "sdt", "smartTag", "customXml", "dir", "bdo")
WRAPPER_PROPERTIES = ("sdtPr", "sdtEndPr", "smartTagPr", "customXmlPr")
ANCHORS = (
    "bookmarkStart",
    "bookmarkEnd",
    "commentRangeStart",
    "commentRangeEnd",
    "commentReference",
    "permStart",
    "permEnd",
)
"""The elements that tie a bookmark, a comment or a permission to its place."""
_PASSIVE = (
    *ANCHORS,
    "proofErr",
    "lastRenderedPageBreak",
    *_WRAPPERS,  # if they are empty
)


@dataclass(eq=False, slots=True)
class Piece:
    """Some text of one run, or one element."""

    content: Element
    """A string if it is text."""
    run: Element
    """None for what stands beside the runs, such as a bookmark or an equation."""
    wrappers: tuple[Element, ...]
    """The links and content controls around it, the outermost first."""
    paragraph: Element

    @property
    def is_text(self) -> bool:
        return isinstance(self.content, str)

    @property
    def name(self) -> str:
        return "t" if self.is_text else name_of(self.content)

    @property
    def is_passive(self) -> bool:
        """Whether it only marks a place, like a bookmark. Those of the new version all stay."""
        return self.name in _PASSIVE and not (self.name == "sdt" and _is_check_box(self.content))


class Token(NamedTuple):
    """A unit of comparison. The passive pieces before it belong to it."""

    kind: str
    key: tuple[Hashable, ...]
    """It is equal for tokens that say the same."""
    text: str
    pieces: list[Piece]

    @property
    def paragraph(self) -> Element:
        return self.pieces[-1].paragraph


def link_target(link: Element, part: Part) -> str:
    """Return the address of a `w:hyperlink` that leads out of the document, without its anchor."""
    return address(part, link.get(qn("r:id")))


def field_character(kind: str) -> Element:
    return make("fldChar", fldCharType=kind)


class Tokenizer:
    """Cuts up the paragraphs of one story. It must get them in order, since fields span them."""

    def __init__(self, part: Part, styles: StyleSheet) -> None:
        self._part = part
        self._styles = styles
        self._open_fields: list[Hashable] = []
        self._field_counts: Counter[str] = Counter()
        self._looks: dict[Element, Hashable] = {}

    def tokens(self, paragraph: Element) -> list[Token]:
        """Return a paragraph's tokens, of which the last is its mark."""
        active = []
        passive_before: dict[Piece, list[Piece]] = {}
        waiting = []
        for piece in _pieces(paragraph, (), paragraph):
            if piece.is_passive:
                waiting.append(piece)
            else:
                active.append(piece)
                passive_before[piece], waiting = waiting, []

        tokens: list[Token] = []
        for setting, units in groupby(_units(active), self._text_setting):
            if setting is not None:
                tokens += _text_tokens([unit[0] for unit in units], setting, passive_before)
                continue
            for unit in units:
                pieces = [each for piece in unit for each in (*passive_before[piece], piece)]
                tokens.append(self._object_token(unit)._replace(pieces=pieces))
        ends_section = child(paragraph, "pPr", "sectPr") is not None
        mark = Piece(paragraph, None, (), paragraph)
        return [*tokens, Token(MARK, (MARK, ends_section), "", [*waiting, mark])]

    def _text_setting(self, unit: Sequence[Piece]) -> Hashable:
        return self._setting(unit[0]) if unit[0].is_text else None

    def _setting(self, piece: Piece) -> Hashable:
        """Return what else decides a piece's meaning: how it looks, and where it links to."""
        if piece.run not in self._looks:
            settings = child(piece.paragraph, "pPr")
            self._looks[piece.run] = self._styles.look(child(piece.run, "rPr"), settings)
        targets = [
            (target, wrapper.get(w("anchor")))
            for wrapper in piece.wrappers
            if name_of(wrapper) == "hyperlink" and (target := link_target(wrapper, self._part))
        ]
        return self._looks[piece.run], *targets

    def _object_token(self, unit: list[Piece]) -> Token:
        edge = _field_edge(unit[0])
        codes = (piece.content.text or "" for piece in unit if piece.name == "instrText")
        instruction = " ".join("".join(codes).split())
        is_whole_field = edge == "begin" and _field_edge(unit[-1]) == "end"
        if edge and not is_whole_field:
            return Token(FIELD_EDGE, (edge, self._spanning_field(edge, instruction)), "", unit)
        if page_field := _PAGE_FIELD.match(instruction):
            return Token(OBJECT, (OBJECT, page_field[1].upper()), "", unit)

        texts = [piece for piece in unit if piece.is_text]
        text = "".join(piece.content for piece in texts)
        objects = [piece for piece in unit if piece.name not in ("t", "instrText")]
        shown = tuple(fingerprint(piece.content, self._part) for piece in objects)
        settings = frozenset(self._setting(piece) for piece in texts or unit[:1])
        return Token(OBJECT, (instruction, text, shown, settings), text, unit)

    def _spanning_field(self, edge: str, instruction: str) -> Hashable:
        """Return the name and the count of the field that an edge belongs to."""
        if edge == "begin":
            name = instruction.partition(" ")[0]
            self._field_counts[name] += 1
            self._open_fields.append((name, self._field_counts[name]))
        if not self._open_fields:
            return None
        return self._open_fields.pop() if edge == "end" else self._open_fields[-1]


def _is_check_box(element: Element) -> bool:
    return element.find(f"{w('sdtPr')}/{qn('w14:checkbox')}") is not None


def _pieces(parent: Element, wrappers: tuple[Element, ...], paragraph: Element) -> Iterator[Piece]:
    for element in parent:
        name = name_of(element)
        if name == "r":
            yield from _run_pieces(element, wrappers, paragraph)
        elif name == "sdtContent":
            yield from _pieces(element, wrappers, paragraph)
        elif name == "fldSimple":  # It cannot be tracked, but the long form of a field can.
            instruction = make_text(element.get(w("instr"), ""), "instrText")
            for content in (field_character("begin"), instruction, field_character("separate")):
                yield Piece(content, make("r"), wrappers, paragraph)
            yield from _pieces(element, wrappers, paragraph)
            yield Piece(field_character("end"), make("r"), wrappers, paragraph)
        elif name in _WRAPPERS and not _is_check_box(element):
            inner = list(_pieces(element, (*wrappers, element), paragraph))
            yield from inner or [Piece(element, None, wrappers, paragraph)]
        elif name not in ("pPr", "fldData", *WRAPPER_PROPERTIES) and isinstance(element.tag, str):
            yield Piece(element, None, wrappers, paragraph)


def _run_pieces(run: Element, wrappers: tuple[Element, ...], paragraph: Element) -> Iterator[Piece]:
    for element in run.iterchildren("*"):
        if name_of(element) == "t":
            if element.text:
                yield Piece(element.text, run, wrappers, paragraph)
        elif name_of(element) != "rPr":
            yield Piece(element, run, wrappers, paragraph)


def _field_edge(piece: Piece) -> str:
    """Return `begin`, `separate` or `end` for those characters of a field, and else nothing."""
    return piece.content.get(w("fldCharType"), "") if piece.name == "fldChar" else ""


def _units(pieces: list[Piece]) -> Iterator[list[Piece]]:
    """Yield each piece alone, but those of a field together, since Word needs fields whole."""
    start = 0
    while start < len(pieces):
        stop = _field_stop(pieces, start) if _field_edge(pieces[start]) == "begin" else start + 1
        yield pieces[start:stop]
        start = stop


def _field_stop(pieces: list[Piece], start: int) -> int:
    """Return where a field ends, or where its instruction does if it goes on past the paragraph."""
    depth = 0
    end_of_instruction = start + 1
    for place in range(start, len(pieces)):
        edge = _field_edge(pieces[place])
        if edge == "begin":
            depth += 1
        elif edge == "end":
            depth -= 1
        if depth == 0:
            return place + 1
        if depth == 1 and (edge == "separate" or pieces[place].name == "instrText"):
            end_of_instruction = place + 1
    return end_of_instruction


def _text_tokens(
    pieces: list[Piece], setting: Hashable, passive_before: dict[Piece, list[Piece]]
) -> Iterator[Token]:
    """Yield the words, signs and spaces of neighbouring pieces of text."""
    place = offset = 0
    for text in _TOKEN.findall("".join(piece.content for piece in pieces)):
        cuts = []
        missing = len(text)
        while missing:
            piece = pieces[place]
            if offset == 0:
                cuts += passive_before[piece]
            cut = piece.content[offset : offset + missing]
            cuts.append(replace(piece, content=cut))
            missing -= len(cut)
            offset += len(cut)
            if offset == len(piece.content):
                place, offset = place + 1, 0
        yield Token(_kind_of(text), (text, setting), text, cuts)


def _kind_of(text: str) -> str:
    if text.isspace():
        return SPACE
    return WORD if text[0].isalnum() else SIGN
