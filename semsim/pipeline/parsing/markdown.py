"""Cuts Markdown into segments. Plain text is the simple case of it."""

import re
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from semsim.pipeline.parsing.outline import place_in_outline
from semsim.pipeline.parsing.punctuation import BULLETS, ENDS_A_THOUGHT
from semsim.pipeline.parsing.segment import Offsets, Segment, excerpt
from semsim.runtime.caching import load_once

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.token import Token

_LINE = re.compile(r"[^\r\n]*(?:\r\n|\r|\n)|[^\r\n]+")
_NOT_A_MARKER = re.compile(
    r"(?<![^\r\n])[ \t]*(>(?=[ =]*[\d$£€])|\d(?=\d\d+[.)])|\d(?=\d?[.)][ \t]*(?![^\r\n]))"
    r"|\A[-+](?= [\d.,]+(?: \S+)?\s*\Z))"
)
"""`> 5 mg`, `1984. The year`, a lone `24.` and a lone `- 5` only look like Markdown."""
_MASK = "\ue000"
"""Hides such a character from the parser. It is of private use, so it is no syntax."""
_OTHER_MARKER = re.compile(
    r"(?:[•◦▪‣●○■□—·➤→]|–(?! [\d.,]+(?: \S+)?$)|\(?(?:[a-zA-Z]|[ivx]{2,4}|\d{1,2})\)"
    r"|(?:(?:§|Section|Article|Clause|Step) ?)\d{1,3}(?:\.\d{1,2})*[.:]|§ ?\d+[a-z]?(?= [A-Z])"
    r"|\*\*\d{1,2}(?:(?:\.\d{1,2})*\.\*\*|\*\*\.)"
    r"|\d{1,2}(?:\.\d{1,2})*\.|(?P<decimal>\d{1,2}(?:\.\d{1,2})+)"
    r"(?=\s+[(“\"*]*(?![MBT]r?illi|Mill[oó]n|Thousand|Tausend|Per ?cent|Prozent|Kilo|Lit(?:er|re))"
    r"(?:[A-Z][a-z]|A )))\s+(?=\S)"
)
_DECIMAL = re.compile(r"[ \t#]*(\d{1,2}(?:\.\d{1,2})*)\.(\d{1,2})\b")
_LETTER_MARKER = re.compile(r"(?:[a-zA-Z]|[ivxIVX]{2,4})\.\s+(?=\S)")
"""One of these alone is more likely an initial."""
LABEL = re.compile(
    r"(?:\[(\d{1,3})\]:?|\[?(?:passage|document|doc|source|context|chunk)[ _#]?\[?(\d{1,3})"
    r"(?:\]:?|[:.]))\s*",
    re.IGNORECASE,
)
"""The name of a source's passage at the start of a line, such as `[2]` or `Passage 2:`."""
_CELLS = re.compile(r"[^\s|](?:.*[^\s|])?")
_SHORT_LINE = 0.6
_NARROWEST_WRAP = 50
_DEEPEST = 40


@load_once
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    # Indented prose is no code, tags are compared, and a link definition is text like any other.
    unused = ["code", "html_block", "reference", "inline"]
    return MarkdownIt("commonmark", {"maxNesting": _DEEPEST}).enable("table").disable(unused)


def segments(typed: str, start: int, end: int) -> list[Segment]:
    lines = [match.span() for match in _LINE.finditer(typed, start, end)]
    masked = _NOT_A_MARKER.sub(lambda match: match[0][:-1] + _MASK, typed[start:end])
    reader = _BlockReader(typed, lines, masked, start)
    tokens = _parser().parse(masked)
    if any(token.level >= _DEEPEST - 1 for token in tokens):  # the parser skips what lies deeper
        return [Segment("paragraph", excerpt(typed, [(start, end)]))]
    for token in tokens:
        reader.read(token)
    place_in_outline(reader.segments)
    return reader.segments


class _BlockReader:
    """Turns markdown-it's tokens into segments that know where they were typed.

    markdown-it gives each block's lines but no columns, so its content is looked up in them.
    """

    def __init__(self, typed: str, lines: Sequence[Offsets], masked: str, offset: int) -> None:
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
        contents = (typed[start:end].lstrip() for start, end in lines)
        self._has_letters = sum(map(bool, map(_LETTER_MARKER.match, contents))) > 1
        numbers = (_DECIMAL.match(typed, start, end) for start, end in lines)
        self._decimals = {(number[1], int(number[2])) for number in numbers if number}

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
        """A line starts a segment of its own unless it was only wrapped."""
        widest = max([_NARROWEST_WRAP, *(end - start for start, end in spans)])
        groups: list[tuple[str, str, list[Offsets]]] = []
        before = ""
        for start, end in spans:
            label = LABEL.match(self.typed, start, end)
            start = label.end() if label else start
            marker = self._marker_at(start, end, kind)
            is_short = len(before) < _SHORT_LINE * widest and not before.endswith(",")
            is_over = ENDS_A_THOUGHT.search(before) or is_short
            if marker and not (is_over or marker[0][0] in BULLETS):
                marker = None
            if label or marker or not groups or (is_over and not self.typed[start].islower()):
                name = label and (label[1] or label[2])
                groups.append((name or "", marker[0].strip() if marker else "", []))
            groups[-1][2].append((marker.end() if marker else start, end))
            before = self.typed[start:end]
        for name, bullet, lines in groups:
            segment = self._add("item" if bullet and kind != "heading" else kind, lines)
            segment.label, segment.marker = name, bullet or segment.marker
            segment.depth += bool(bullet) and kind != "heading"

    def _marker_at(self, start: int, end: int, kind: str) -> re.Match[str] | None:
        """`2.5` numbers a heading, a sentence or one of a series. Elsewhere it is an amount."""
        marker = _OTHER_MARKER.match(self.typed, start, end)
        if marker and marker["decimal"] and kind != "heading":
            section, _, last = marker["decimal"].rpartition(".")
            in_series = any((section, int(last) + step) in self._decimals for step in (-1, 1))
            if not (in_series or "." in section or ENDS_A_THOUGHT.search(self.typed, start, end)):
                return None
        if not marker and self._has_letters:
            return _LETTER_MARKER.match(self.typed, start, end)
        return marker

    def _add(self, kind: str, spans: Sequence[Offsets]) -> Segment:
        text = excerpt(self.typed, spans)
        segment = Segment(
            kind, text, depth=self._open_tags.count("li"), marker=self._pending_marker
        )
        self._pending_marker = ""
        self.segments.append(segment)
        return segment
