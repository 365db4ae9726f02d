"""How a typed text is shown: syntax becomes layout, and whatever else was typed stays."""

import json
import re
from collections.abc import Iterator
from itertools import groupby, pairwise
from typing import NamedTuple

from semsim.core.block import Block, Mark
from semsim.core.text import Text
from semsim.lang.common.tidying import EMPHASIS
from semsim.pipeline.parsing.assembly import json_in
from semsim.runtime.caching import cached_property, remembered

_LINK_SYNTAX = re.compile(r"(!?\[).*?(\]\(.*)", re.DOTALL)
_CITED_TARGET = re.compile(r"(?<=\])\((?:[^()]|\([^()]*\))*\)")
_WRAPPED_LINE = re.compile(r"(?<=\n)[ \t>]+")
_TRACE_TAG = re.compile(r"[<\[◁]/?[a-zA-Z]+[>\]▷]")
_JSON_TOKEN = re.compile(
    r"""(?P<empty>""|''|\[\s*\]|\{\s*\})|(?P<layout>[{\[]\s*|\s*[}\]]|(?<=\s)\s+)|(?P<line>\n)"""
    r"""|(?P<string>"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*')(?P<key>\s*:)?"""
)
_EMPTY_VALUE = re.compile(r"""\s*(?:""|''|\[\s*\]|\{\s*\})""")
_ESCAPE = re.compile(r"(?:\\u[0-9a-fA-F]{4})+|\\.")
_CELL_BORDER = re.compile(r"(?<!\\)\|")
_DEEPEST_EMPHASIS = 2
"""Italics or code within bold."""


class Span(NamedTuple):
    text: str
    style: str = ""
    """`link`, `quiet` or `key`."""
    title: str = ""


class Typeset:
    """Each typed character as it is shown, and the stretch of characters that each block has."""

    def __init__(self, text: Text) -> None:
        self.text, self._shown = text, list(text.string)
        self._styles = [("", "")] * len(text.string)
        self.block_of = [number for number, own in enumerate(text.blocks) for _ in own.words]
        self._is_json = any(block.kind == "field" for block in text.blocks)
        self._extents = list(self._block_extents())
        if self._is_json:
            self._set_json()
        for mark in text.marks:
            self._set_mark(mark)
        for block in text.own_blocks:
            if block.kind in ("item", "quotation"):
                for before, word in pairwise(text.words[block.words.start : block.words.stop]):
                    for indent in _WRAPPED_LINE.finditer(text.string, before.end, word.start):
                        self._replace(*indent.span())

    def spans(self, start: int, end: int) -> list[Span]:
        runs = groupby(range(start, end), self._styles.__getitem__)
        found = (Span("".join(map(self._shown.__getitem__, run)), *style) for style, run in runs)
        return [span for span in found if span.text]

    def quote(self, first: int, last: int) -> str:
        """From one word to another, on one line."""
        start, end = self.text.words[first].start, self.text.words[last].end
        shown = " ".join("".join(self._shown[start:end]).split())
        # The comma between two values is read where the first one's closing quote was typed.
        return shown or ("," if self._is_json else self.text.string[start:end].strip())

    def plain_quote(self, first: int, last: int) -> str:
        """Return the same without Markdown's emphasis, bullets and borders of cells."""
        shown = between = ""
        for number, run in groupby(range(first, last + 1), self.block_of.__getitem__):
            words = [self.text.words[position] for position in run]
            offsets = range(words[0].start, words[-1].end)
            shown += between + "".join(self._shown[k] for k in offsets if k not in self._emphasis)
            between = ", " if self.text.blocks[number].kind == "field" else " "
        return " ".join(shown.split()) or self.quote(first, last)

    @cached_property
    def _emphasis(self) -> set[int]:
        """The offsets of the marks around emphasised words and inline code."""
        characters = list(self.text.string)
        found: set[int] = set()
        for _ in range(_DEEPEST_EMPHASIS):
            for match in EMPHASIS.finditer("".join(characters)):
                found.update(range(*match.span(1)), range(match.end(2), match.end()))
                characters[match.start() : match.end()] = "." * len(match[0])
        for block in self.text.blocks:
            if block.kind == "code":
                found.difference_update(range(*self._words_extent(block)))
        return found

    def start_of(self, position: int) -> int:
        """A block's first word brings the marks before it."""
        number = self.block_of[position]
        is_first = position == self.text.blocks[number].words[0]
        return self._extents[number][0] if is_first else self.text.words[position].start

    def end_of(self, position: int) -> int:
        """A word brings the marks after it."""
        number, words = self.block_of[position], self.text.words
        if position == self.text.blocks[number].words[-1]:
            return self._extents[number][1]
        end = words[position + 1].start
        while end > words[position].end and not self._shown[end - 1].strip():
            end -= 1
        return end

    def before(self, number: int) -> str:
        """What stands before a block and is no syntax, such as `Passage 2:` or code's language.

        The number after the last block's gives what ends the text.
        """
        if self._is_json:
            return ""
        gap, blocks = self._gap(number), self.text.blocks
        if number < len(blocks) and blocks[number].marker:
            gap = " ".join(gap.rsplit(blocks[number].marker, 1))
        if any(block.kind == "trace" for block in blocks[max(number - 1, 0) : number + 1]):
            gap = _TRACE_TAG.sub(" ", gap)
        return " ".join(own.strip("`~") for own in gap.split() if any(map(str.isalnum, own)))

    def line_breaks_before(self, number: int) -> int:
        """1 between two rows of a table, not counting its rule, and 2 or more between tables."""
        gap = self._gap(number)
        return 2 if re.search(r"\n[\s>]*\n", gap) else int("\n" in gap)

    def column_of(self, number: int) -> int:
        start, string = self._extents[number][0], self.text.string
        line = string[string.rfind("\n", 0, start) + 1 : start].lstrip(" \t>").removeprefix("|")
        return len(_CELL_BORDER.findall(line))

    def _gap(self, number: int) -> str:
        start = self._extents[number - 1][1] if number else 0
        end = self._extents[number][0] if number < len(self._extents) else None
        return self.text.string[start:end]

    def _block_extents(self) -> Iterator[tuple[int, int]]:
        """A mark between two blocks goes with the one whose line or cell it is in."""
        string, blocks, marks = self.text.string, self.text.blocks, list(self.text.marks)[::-1]
        for block, following in zip(blocks, [*blocks[1:], None], strict=True):
            start, end = self._words_extent(block)
            limit = self._words_extent(following)[0] if following else len(string) + 1
            border = max(string.rfind(own, end, limit) for own in "\n|") if following else limit
            while marks and marks[-1].start < max(border, end):
                mark = marks.pop()
                start, end = min(start, mark.start), max(end, mark.end)
            if self._is_json and (empty := _EMPTY_VALUE.match(string, end)):
                end = empty.end()
            yield start, end

    def _words_extent(self, block: Block) -> tuple[int, int]:
        return self.text.words[block.words[0]].start, self.text.words[block.words[-1]].end

    def _replace(self, start: int, end: int, new: str = "") -> None:
        self._shown[start:end] = [new] + [""] * (end - start - 1)

    def _style(self, start: int, end: int, style: str, title: str = "") -> None:
        self._styles[start:end] = [(style, title)] * (end - start)

    def _set_mark(self, mark: Mark) -> None:
        string = self.text.string
        if mark.kind == "link" and (link := _LINK_SYNTAX.fullmatch(string, mark.start, mark.end)):
            if link.end(1) == link.start(2):  # it has no text to stand for it
                self._style(mark.start, mark.end, "quiet")
                return
            self._style(mark.start, mark.end, "link", mark.value)
            self._replace(*link.span(1))
            self._replace(*link.span(2))
        elif mark.kind in ("citation", "noise"):
            target = _CITED_TARGET.search(string, mark.start, mark.end)
            self._style(mark.start, mark.end, "quiet", target[0][1:-1] if target else "")
            if target:
                self._replace(*target.span())

    def _set_json(self) -> None:
        string = self.text.string
        found = json_in(string)
        assert found is not None
        for token in _JSON_TOKEN.finditer(string, *found.root.extent):
            if token["layout"] or token["line"]:
                self._replace(*token.span(), " " if token["line"] else "")
            elif token["string"]:
                start, end = token.span("string")
                self._shown[start] = self._shown[end - 1] = ""
                for escape in _ESCAPE.finditer(string, start, end):
                    self._replace(*escape.span(), _unescaped(escape[0]))
                if token["key"]:
                    self._style(*token.span(), "key")


def _unescaped(escape: str) -> str:
    if len(escape) > 2:
        return json.loads(f'"{escape}"').encode(errors="replace").decode()
    return " " if escape[1] in "nrt" else escape[1]


@remembered
def typeset(text: Text) -> Typeset:
    return Typeset(text)
