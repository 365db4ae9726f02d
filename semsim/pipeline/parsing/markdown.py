"""Reads Markdown: as segments for a pair, and as tokens for a document to be rendered from.

Plain text is the simple case of it.
"""

import re
from collections.abc import Callable, Sequence
from functools import cache
from itertools import pairwise
from typing import TYPE_CHECKING

from semsim.pipeline.parsing.lines import paragraph_starts
from semsim.pipeline.parsing.markers import MarkerFinder
from semsim.pipeline.parsing.outline import place_in_outline
from semsim.pipeline.parsing.segment import Offsets, Segment, excerpt

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.token import Token

LABEL = re.compile(
    r"(?:\[(\d{1,3})\]:?|\[?(?:passage|document|doc|source|context|chunk)[ _#]?\[?(\d{1,3})"
    r"(?:\]:?|[:.]))\s*",
    re.IGNORECASE,
)
"""The name of a source's passage at the start of a line, such as `[2]` or `Passage 2:`."""
_LINE = re.compile(r"[^\r\n]*(?:\r\n|\r|\n)|[^\r\n]+")
_CELLS = re.compile(r"[^\s|](?:.*[^\s|])?")
_LOOKS_LIKE_SYNTAX = re.compile(
    r"(?<![^\r\n])[ \t]*(?:"
    r">(?=[ =]*[\d$£€])"  # > 5 mg
    r"|(?=(?P<number>\d{3,}[.)]))\d"  # 1984. The year
    r"|\d(?=\d?[.)][ \t]*(?![^\r\n]))"  # a lone 24.
    r"|\A[-+](?= [\d.,]+(?: \S+)?\s*\Z))"  # a lone - 5
)
_MASKS = {character: chr(0x10FF00 + ord(character)) for character in ">-+0123456789"}
"""These hide such a character from the parser. They are of private use, so they are no syntax."""
_UNMASKED = str.maketrans({mask: character for character, mask in _MASKS.items()})
_DEEPEST = 100
"""markdown-it's default limit on nesting. It skips what lies deeper."""


def segments(typed: str, start: int, end: int) -> list[Segment]:
    """Return the blocks between two offsets of a text, each with its context."""
    lines = [line.span() for line in _LINE.finditer(typed, start, end)]
    markers = MarkerFinder(typed[first:last] for first, last in lines)
    masked = _masked(typed[start:end], markers)
    block_tokens = _tokens(_parser(is_for_display=False), masked)
    if block_tokens is None:
        return [Segment("paragraph", excerpt(typed, [(start, end)]))]
    reader = _BlockReader(typed, lines, masked, start, markers)
    for token in block_tokens:
        reader.read(token)
    place_in_outline(reader.segments)
    return reader.segments


def display_tokens(text: str) -> "list[Token] | None":
    """Return a text's tokens for `as_html`, or None if it is nested too deeply."""
    masked = _masked(text, MarkerFinder(_LINE.findall(text)))
    return _tokens(_parser(is_for_display=True), masked)


def as_html(tokens: "Sequence[Token]") -> str:
    """Return the HTML of those tokens. It is not made safe, so it is only for reading its text."""
    parser = _parser(is_for_display=True)
    return parser.renderer.render(tokens, parser.options, {}).translate(_UNMASKED)


@cache
def _parser(is_for_display: bool) -> "MarkdownIt":
    from markdown_it import MarkdownIt

    parser = MarkdownIt("commonmark", {"maxNesting": _DEEPEST}).enable("table")
    if is_for_display:
        from mdit_py_plugins.footnote import footnote_plugin
        from mdit_py_plugins.tasklists import tasklists_plugin

        parser.enable("strikethrough").use(footnote_plugin).use(tasklists_plugin)
        parser.validateLink = lambda url: True  # type: ignore[method-assign]
    else:
        # Indented prose is no code, tags are compared, and a link definition is ordinary text.
        parser.disable(["code", "html_block", "reference", "inline"])
    return parser


def _tokens(parser: "MarkdownIt", masked: str) -> "list[Token] | None":
    tokens = parser.parse(masked)
    is_too_deep = any(token.level >= _DEEPEST - 1 for token in tokens)
    return None if is_too_deep else tokens


def _masked(text: str, markers: MarkerFinder) -> str:
    """Return a text of the same length, with a mask on each sign that only looks like syntax."""

    def mask(match: re.Match[str]) -> str:
        if match["number"] and markers.is_in_a_series(match["number"]):
            return match[0]
        return match[0][:-1] + _MASKS.get(match[0][-1], match[0][-1])

    return _LOOKS_LIKE_SYNTAX.sub(mask, text)


class _BlockReader:
    """Turns markdown-it's tokens into segments that know where they were typed.

    markdown-it gives each block's lines but no columns, so its content is looked up in them.
    """

    def __init__(
        self, typed: str, lines: Sequence[Offsets], masked: str, offset: int, markers: MarkerFinder
    ) -> None:
        self.segments: list[Segment] = []
        self.typed = typed
        self.lines = lines
        self._parsed = masked.replace("\0", "\ufffd")
        """The stretch from `offset` on, as the parser sees it."""
        self._offset = offset
        self._open_tags: list[str] = []
        self._pending_marker = ""
        """The marker of a list item whose first segment is still to come."""
        self._header: list[Segment] = []
        self._row: list[Segment] = []
        self._cursor = 0
        """Where the unread part of a table's row starts."""
        self._end_of_row = 0
        self._markers = markers

    def read(self, token: "Token") -> None:
        if token.nesting > 0:
            self._open_tags.append(token.tag)
        elif token.nesting < 0:
            self._open_tags.pop()

        if token.type == "list_item_open":
            self._pending_marker = token.info + token.markup
        elif token.type == "tr_open" and token.map:
            self._row = []
            self._cursor, self._end_of_row = self.lines[token.map[0]]
        elif token.type == "tr_close":
            self._add_surplus_cells()
        elif token.type == "fence" and token.map:
            self._add_code(token, token.map[0])
        elif token.type == "inline" and token.map:
            self._add_content(token.content, token.map[0])

    def _add_code(self, fence: "Token", line: int) -> None:
        if len(fence.info.split()) > 1:  # more than the name of a language
            self._add("paragraph", self._typed_lines(fence.info, line))
        code = self._add("code", self._typed_lines(fence.content, line + 1))
        code.is_one_sentence = True

    def _add_content(self, content: str, line: int) -> None:
        tag = self._open_tags[-1]
        if tag in ("th", "td"):
            self._add_cell(content, self.lines[line][1])
            return
        spans = self._typed_lines(content, line)
        if tag != "p":  # h1 to h6
            first = len(self.segments)
            self._add_lines("heading", spans)
            for heading in self.segments[first:]:
                heading.level = int(tag.removeprefix("h"))
        elif "blockquote" in self._open_tags:
            self._add_lines("quotation", spans)
        elif "li" in self._open_tags:
            self._add_lines("item", spans)
        else:
            self._add_lines("paragraph", spans)

    def _typed_lines(self, content: str, first_line: int) -> list[Offsets]:
        """Return where each line of the parser's content was typed.

        It is searched from the right: only a heading's closing marks can follow it on its line.
        """
        spans = []
        for line, (start, end) in zip(content.split("\n"), self.lines[first_line:], strict=False):
            written = line.strip()
            if written:
                first = self._find(written, start, end, str.rfind)
                spans.append((start, end) if first is None else (first, first + len(written)))
        return spans

    def _find(
        self, content: str, start: int, end: int, find: Callable[[str, str, int, int], int]
    ) -> int | None:
        """Return where the parser's content was typed, between two offsets."""
        index = find(self._parsed, content, start - self._offset, end - self._offset)
        return None if index < 0 else index + self._offset

    def _add_cell(self, content: str, end_of_line: int) -> None:
        written = content.replace("|", "\\|")
        start = self._find(written, self._cursor, end_of_line, str.find)
        if written and start is not None:
            self._cursor = start + len(written)
            cell = self._add("cell", [(start, self._cursor)])
        else:
            cell = self._add("cell", [])
        cell.is_one_sentence = True
        if self._open_tags[-1] == "th":
            self._header = self._row
        else:
            column = len(self._row)
            name_of_row = self._row[:1]
            name_of_column = self._header[column : column + 1]
            cell.context = name_of_row + name_of_column
        self._row.append(cell)

    def _add_surplus_cells(self) -> None:
        """Add the cells of a row that the header lacks, which the parser drops."""
        surplus = _CELLS.search(self.typed, self._cursor, self._end_of_row)
        if surplus:
            cell = self._add("cell", [surplus.span()])
            cell.context = self._row[:1]

    def _add_lines(self, kind: str, spans: list[Offsets]) -> None:
        """Add a block's lines. Each starts a segment of its own, unless it was only wrapped."""
        lines = [self.typed[start:end] for start, end in spans]
        starts = set(paragraph_starts(lines, self._markers))
        starts.update(number for number, line in enumerate(lines) if LABEL.match(line))
        for first, stop in pairwise([*sorted(starts), len(spans)]):
            self._add_paragraph(kind, spans[first:stop])

    def _add_paragraph(self, kind: str, spans: list[Offsets]) -> None:
        """Add one segment, without the label and the marker that it opens with."""
        start, end = spans[0]
        label = LABEL.match(self.typed, start, end)
        if label:
            start = label.end()
        marker, rest = self._markers.split(self.typed[start:end], is_heading=kind == "heading")
        segment = self._add(kind, [(end - len(rest), end), *spans[1:]])
        if label:
            segment.label = label[1] or label[2]
        if marker:
            segment.marker = marker
            if kind != "heading":
                segment.kind = "item"
                segment.depth += 1

    def _add(self, kind: str, spans: Sequence[Offsets]) -> Segment:
        text = excerpt(self.typed, spans)
        segment = Segment(
            kind, text, depth=self._open_tags.count("li"), marker=self._pending_marker
        )
        self._pending_marker = ""
        self.segments.append(segment)
        return segment
