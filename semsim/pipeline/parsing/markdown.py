"""Cuts Markdown into segments. Plain text is the simple case of it."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING

from semsim.pipeline.parsing.segment import Segment, Span, excerpt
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
_LETTERED = re.compile(r"\(?([a-zA-Z]|[ivxIVX]+)[.)]")
_LETTER_MARKER = re.compile(r"(?:[a-zA-Z]|[ivxIVX]{2,4})\.\s+(?=\S)")
"""One of these alone is more likely an initial."""
LABEL = re.compile(
    r"(?:\[(\d{1,3})\]:?|\[?(?:passage|document|doc|source|context|chunk)[ _#]?\[?(\d{1,3})"
    r"(?:\]:?|[:.]))\s*",
    re.IGNORECASE,
)
_ENDS_A_THOUGHT = re.compile(r"[.!?:;…。][\"'”’)\]*_]*$")
_BULLETS = frozenset("-*+•◦▪‣●○■□")
_CELLS = re.compile(r"[^\s|](?:.*[^\s|])?")
_INTRODUCES = re.compile(r":[*_]*$")
_EMPHASISED = re.compile(r"(\*\*|__)[^*_]+\1:?")
_LONGEST_TITLE, _SHORT_LINE = 8, 0.6
"""In words; and as a share of the paragraph's longest line."""
_NARROWEST_WRAP, _DEEPEST = 50, 40
_UNMARKED_LEVEL = 7
"""A title without `#` is below every heading that has one."""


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
    return _in_context(reader.found)


class _BlockReader:
    """markdown-it gives each block's lines but no columns, so its content is looked up in them."""

    def __init__(self, typed: str, lines: Sequence[Span], masked: str, offset: int) -> None:
        self.typed, self.lines = typed, lines
        self._parsed = masked.replace("\0", "\ufffd")
        """The stretch from `offset` on, as the parser sees it."""
        self._offset = offset
        self.found: list[Segment] = []
        self._open: list[str] = []
        self._marker, self._cursor, self._end_of_row = "", 0, 0
        self._header: list[Segment] = []
        self._row: list[Segment] = []
        contents = (typed[start:end].lstrip() for start, end in lines)
        self._has_letters = sum(map(bool, map(_LETTER_MARKER.match, contents))) > 1
        numbers = (_DECIMAL.match(typed, start, end) for start, end in lines)
        self._decimals = {(number[1], int(number[2])) for number in numbers if number}

    def read(self, token: "Token") -> None:
        if token.nesting > 0:
            self._open.append(token.tag)
        elif token.nesting < 0:
            self._open.pop()
        if token.type == "list_item_open":
            self._marker = token.info + token.markup
        elif token.type == "tr_open" and token.map:
            self._row, (self._cursor, self._end_of_row) = [], self.lines[token.map[0]]
        elif token.type == "tr_close":  # the parser drops the cells that the header lacks
            if rest := _CELLS.search(self.typed, self._cursor, self._end_of_row):
                self._add("cell", [rest.span()]).context = self._row[:1]
        elif token.type == "fence" and token.map:
            if len(token.info.split()) > 1:  # more than the name of a language
                self._add("paragraph", list(self._spans(token.info, token.map[0])))
            spans = list(self._spans(token.content, token.map[0] + 1))
            self._add("code", spans).is_one_sentence = True
        elif token.type == "inline" and token.map:
            self._inline(token.content, token.map[0])

    def _inline(self, content: str, line: int) -> None:
        if self._open[-1] in ("th", "td"):
            self._cell(content, self.lines[line][1])
        elif self._open[-1] != "p":
            first = len(self.found)
            self._lines("heading", list(self._spans(content, line)))
            for heading in self.found[first:]:
                heading.level = int(self._open[-1].removeprefix("h"))
        else:
            kind = "item" if "li" in self._open else "paragraph"
            kind = "quotation" if "blockquote" in self._open else kind
            self._lines(kind, list(self._spans(content, line)))

    def _spans(self, content: str, first_line: int) -> Iterator[Span]:
        """Content ends its line, but for a heading's closing marks."""
        lines = self.lines[first_line:]
        for written, (start, end) in zip(content.split("\n"), lines, strict=False):
            if written := written.strip():
                first = self._find(written, start, end, str.rfind)
                yield (start, end) if first is None else (first, first + len(written))

    def _find(
        self, content: str, start: int, end: int, find: Callable[[str, str, int, int], int]
    ) -> int | None:
        """Return where the parser's content was typed, between two offsets."""
        found = find(self._parsed, content, start - self._offset, end - self._offset)
        return None if found < 0 else found + self._offset

    def _cell(self, content: str, end_of_line: int) -> None:
        written = content.replace("|", "\\|")
        start = self._find(written, self._cursor, end_of_line, str.find)
        if written and start is not None:
            self._cursor = start + len(written)
            cell = self._add("cell", [(start, self._cursor)])
        else:
            cell = self._add("cell", [])
        cell.is_one_sentence, column = True, len(self._row)
        self._row.append(cell)
        if self._open[-1] == "th":
            self._header = self._row
        else:
            cell.context = [*self._row[: min(column, 1)], *self._header[column : column + 1]]

    def _lines(self, kind: str, spans: list[Span]) -> None:
        """A line starts a segment of its own unless it was only wrapped."""
        widest = max([_NARROWEST_WRAP, *(end - start for start, end in spans)])
        groups: list[tuple[str, str, list[Span]]] = []
        before = ""
        for start, end in spans:
            label = LABEL.match(self.typed, start, end)
            start = label.end() if label else start
            marker = self._marker_at(start, end, kind)
            is_short = len(before) < _SHORT_LINE * widest and not before.endswith(",")
            is_over = _ENDS_A_THOUGHT.search(before) or is_short
            if marker and not (is_over or marker[0][0] in _BULLETS):
                marker = None
            if label or marker or not groups or (is_over and not self.typed[start].islower()):
                name = label and (label[1] or label[2])
                groups.append((name or "", marker[0].strip() if marker else "", []))
            groups[-1][2].append((marker.end() if marker else start, end))
            before = self.typed[start:end]
        for name, bullet, own in groups:
            segment = self._add("item" if bullet and kind != "heading" else kind, own)
            segment.label, segment.marker = name, bullet or segment.marker
            segment.depth += bool(bullet) and kind != "heading"

    def _marker_at(self, start: int, end: int, kind: str) -> re.Match[str] | None:
        """`2.5` numbers a heading, a sentence or one of a series. Elsewhere it is an amount."""
        marker = _OTHER_MARKER.match(self.typed, start, end)
        if marker and marker["decimal"] and kind != "heading":
            section, _, last = marker["decimal"].rpartition(".")
            in_series = any((section, int(last) + step) in self._decimals for step in (-1, 1))
            if not (in_series or "." in section or _ENDS_A_THOUGHT.search(self.typed, start, end)):
                return None
        if not marker and self._has_letters:
            return _LETTER_MARKER.match(self.typed, start, end)
        return marker

    def _add(self, kind: str, spans: Sequence[Span]) -> Segment:
        text, depth = excerpt(self.typed, spans), self._open.count("li")
        self.found.append(Segment(kind, text, depth=depth, marker=self._marker))
        self._marker = ""
        return self.found[-1]


def _in_context(found: list[Segment]) -> list[Segment]:
    """Gives each segment its heading, its lead-in or parent item, and its passage's label."""
    heading: list[Segment] = []
    above: list[Segment] = []  # the lead-in, then the items that are still open
    label = ""
    for before, segment, following in zip([None, *found], found, [*found[1:], None], strict=False):
        string = segment.text.string
        if segment.label:
            heading, above, label = [], [], segment.label
        segment.label = label
        if segment.kind == "heading" or (following and _is_a_title(segment, following)):
            segment.kind, segment.is_one_sentence = "heading", True
            segment.level = segment.level or _UNMARKED_LEVEL
            segment.context = [own for own in heading if own.level < segment.level]
            heading, above = [*segment.context, segment], []
            continue
        segment.depth = _depth_of_sub_clause(segment, above)
        is_listed = segment.depth or segment.kind in ("cell", "code", "quotation")
        is_introduced = above and before and _is_introduced(above[-1], before, segment)
        if is_listed:
            above = [
                own for own in above if own.depth < max(segment.depth + (not segment.marker), 1)
            ]
        elif not is_introduced:
            above = []
        segment.context = [*heading, *above, *segment.context]
        if segment.marker or _INTRODUCES.search(string):
            above = [*above, segment] if segment.depth else [segment]
    return found


def _depth_of_sub_clause(segment: Segment, above: list[Segment]) -> int:
    """`(a)` belongs under the numbered clause before it, and `(i)` under that, indented or not."""
    if segment.marker in _BULLETS:  # so do bullets, if that clause introduces them
        clauses = [own for own in above if own.marker and own.marker not in _BULLETS]
        if clauses and _INTRODUCES.search(clauses[-1].text.string):
            return max(segment.depth, clauses[-1].depth + 1)
    if not _LETTERED.fullmatch(segment.marker):
        return segment.depth
    for own in reversed(above):
        if _are_siblings(own.marker, segment.marker):
            return own.depth
    is_under_a_clause = above and any(map(str.isalnum, above[-1].marker))
    return max(segment.depth, above[-1].depth + 1) if is_under_a_clause else segment.depth


def _are_siblings(earlier: str, later: str) -> bool:
    first, second = (_LETTERED.fullmatch(marker) for marker in (earlier, later))
    if not (first and second) or first[1].islower() != second[1].islower():
        return False
    is_next_letter = len(first[1]) == len(second[1]) == 1 and ord(second[1]) == ord(first[1]) + 1
    is_roman = [not letters[1].strip("ivxIVX") for letters in (first, second)]
    return is_next_letter or is_roman[0] == is_roman[1]


def _is_introduced(lead_in: Segment, before: Segment, segment: Segment) -> bool:
    """Whether a paragraph follows a lead-in at once, or with no blank line since."""
    between = segment.text.typed[before.text.origins[-1] : segment.text.origins[0]]
    return not lead_in.depth and (before is lead_in or len(_LINE.findall(between + ".")) <= 2)


def _is_a_title(segment: Segment, following: Segment) -> bool:
    """A bold line, or a short one without a stop that stands above a list or a sentence."""
    string = segment.text.string
    if segment.kind != "paragraph" or len(string.split()) > _LONGEST_TITLE or not string:
        return False
    is_above = following.depth or _ENDS_A_THOUGHT.search(following.text.string)
    is_open = not _ENDS_A_THOUGHT.search(string) and ": " not in string and string[-1] != ","
    return bool(_EMPHASISED.fullmatch(string) or (is_open and is_above and string[0] != "("))
