"""How a typed text is shown: syntax becomes layout, and whatever else was typed stays."""

import re
from collections.abc import Iterator
from itertools import groupby, pairwise
from typing import NamedTuple

from semsim.core.block import Block, Mark
from semsim.core.text import Text
from semsim.lang.common.tidying import EMPHASIS
from semsim.pipeline.parsing.assembly import json_in
from semsim.pipeline.parsing.fields import ESCAPE, QUOTED, unescaped
from semsim.pipeline.parsing.segment import Offsets
from semsim.runtime.caching import cached_property, remembered

_LINK_SYNTAX = re.compile(r"(?P<opening>!?\[).*?(?P<closing>\]\(.*)", re.DOTALL)
_CITED_TARGET = re.compile(r"(?<=\])\((?:[^()]|\([^()]*\))*\)")
_INDENT = re.compile(r"(?<=\n)[ \t>]+")
_TRACE_TAG = re.compile(r"[<\[◁]/?[a-zA-Z]+[>\]▷]")
_EMPTY = r"""(?:""|''|\[\s*\]|\{\s*\})"""
_EMPTY_VALUE = re.compile(rf"\s*{_EMPTY}")
_JSON_TOKEN = re.compile(
    rf"{_EMPTY}"
    r"|(?P<layout>[{\[]\s*|\s*[}\]]|(?<=\s)\s+)"
    r"|(?P<line_break>\n)"
    rf"|(?P<string>{QUOTED})(?P<key>\s*:)?"
)
_CELL_BORDER = re.compile(r"(?<!\\)\|")
_DEEPEST_EMPHASIS = 2
"""Italics or code within bold."""


class Span(NamedTuple):
    """A stretch of shown text in one style."""

    text: str
    style: str = ""
    """`link`, `quiet` or `key`."""
    title: str = ""


class Typeset:
    """Each typed character as it is shown, and the stretch of characters that each block has."""

    def __init__(self, text: Text) -> None:
        self.text = text
        self._shown = list(text.string)
        """What is shown for each typed character, which may be nothing."""
        self._styles = [("", "")] * len(text.string)
        """The style and the title of each typed character."""
        self.block_of = [number for number, block in enumerate(text.blocks) for _ in block.words]
        """The number of each word's block."""
        self._is_json = any(block.kind == "field" for block in text.blocks)
        self._extents = list(self._block_extents())
        if self._is_json:
            self._set_json()
        for mark in text.marks:
            self._set_mark(mark)
        for block in text.found_blocks:
            if block.kind in ("item", "quotation"):
                self._hide_indents(block)

    def spans(self, start: int, end: int) -> list[Span]:
        """Return what is shown for the characters between two offsets, in runs of one style."""
        spans = []
        for (style, title), run in groupby(range(start, end), lambda offset: self._styles[offset]):
            shown = "".join(self._shown[offset] for offset in run)
            if shown:
                spans.append(Span(shown, style, title))
        return spans

    def quote(self, first: int, last: int) -> str:
        """Return what is shown from one word to another, on one line."""
        start = self.text.words[first].start
        end = self.text.words[last].end
        shown = " ".join("".join(self._shown[start:end]).split())
        if shown:
            return shown
        # The comma between two values is read where the first one's closing quote was typed.
        return "," if self._is_json else self.text.string[start:end].strip()

    def plain_quote(self, first: int, last: int) -> str:
        """Return the same without Markdown's emphasis, bullets and borders of cells."""
        shown = separator = ""
        for number, run in groupby(range(first, last + 1), lambda word: self.block_of[word]):
            words = [self.text.words[position] for position in run]
            offsets = range(words[0].start, words[-1].end)
            plain = (self._shown[offset] for offset in offsets if offset not in self._emphasis)
            shown += separator + "".join(plain)
            separator = ", " if self.text.blocks[number].kind == "field" else " "
        return " ".join(shown.split()) or self.quote(first, last)

    @cached_property
    def _emphasis(self) -> set[int]:
        """The offsets of the marks around emphasised words and inline code."""
        characters = list(self.text.string)
        offsets: set[int] = set()
        for _ in range(_DEEPEST_EMPHASIS):
            for match in EMPHASIS.finditer("".join(characters)):
                offsets.update(range(*match.span(1)), range(match.end(2), match.end()))
                characters[match.start() : match.end()] = "." * len(match[0])
        for block in self.text.blocks:
            if block.kind == "code":
                offsets.difference_update(range(*self._words_extent(block)))
        return offsets

    def start_of(self, position: int) -> int:
        """Return where a word starts. A block's first word brings the marks before it."""
        number = self.block_of[position]
        is_first = position == self.text.blocks[number].words[0]
        return self._extents[number][0] if is_first else self.text.words[position].start

    def end_of(self, position: int) -> int:
        """Return where a word ends, with the marks after it."""
        number = self.block_of[position]
        words = self.text.words
        if position == self.text.blocks[number].words[-1]:
            return self._extents[number][1]
        end = words[position + 1].start
        while end > words[position].end and not self._shown[end - 1].strip():
            end -= 1
        return end

    def before(self, number: int) -> str:
        """Return what stands before a block and is no syntax: `Passage 2:`, or code's language.

        The number after the last block's gives what ends the text.
        """
        if self._is_json:
            return ""
        gap = self._gap(number)
        blocks = self.text.blocks
        if number < len(blocks) and blocks[number].marker:
            gap = " ".join(gap.rsplit(blocks[number].marker, 1))
        if any(block.kind == "trace" for block in blocks[max(number - 1, 0) : number + 1]):
            gap = _TRACE_TAG.sub(" ", gap)
        return " ".join(word.strip("`~") for word in gap.split() if any(map(str.isalnum, word)))

    def line_breaks_before(self, number: int) -> int:
        """Return 1 between two rows of a table, not counting its rule, and 2 between tables."""
        gap = self._gap(number)
        if re.search(r"\n[\s>]*\n", gap):
            return 2
        return 1 if "\n" in gap else 0

    def column_of(self, number: int) -> int:
        """Return the column of a block that is a table's cell, from 0."""
        start, _ = self._extents[number]
        string = self.text.string
        line = string[string.rfind("\n", 0, start) + 1 : start].lstrip(" \t>").removeprefix("|")
        return len(_CELL_BORDER.findall(line))

    def _gap(self, number: int) -> str:
        """Return what was typed between a block and the one before it."""
        start = self._extents[number - 1][1] if number else 0
        end = self._extents[number][0] if number < len(self._extents) else None
        return self.text.string[start:end]

    def _block_extents(self) -> Iterator[Offsets]:
        """Yield each block's stretch of characters.

        A mark between two blocks goes with the one whose line or cell it is in.
        """
        string = self.text.string
        blocks = self.text.blocks
        marks = list(reversed(self.text.marks))
        for block, following in zip(blocks, [*blocks[1:], None], strict=True):
            start, end = self._words_extent(block)
            if following:
                limit, _ = self._words_extent(following)
                border = max(string.rfind("\n", end, limit), string.rfind("|", end, limit))
            else:
                border = len(string) + 1
            while marks and marks[-1].start < max(border, end):
                mark = marks.pop()
                start, end = min(start, mark.start), max(end, mark.end)
            if self._is_json and (empty := _EMPTY_VALUE.match(string, end)):
                end = empty.end()
            yield start, end

    def _words_extent(self, block: Block) -> Offsets:
        return self.text.words[block.words[0]].start, self.text.words[block.words[-1]].end

    def _replace(self, start: int, end: int, new: str = "") -> None:
        self._shown[start:end] = [new] + [""] * (end - start - 1)

    def _style(self, start: int, end: int, style: str, title: str = "") -> None:
        self._styles[start:end] = [(style, title)] * (end - start)

    def _set_mark(self, mark: Mark) -> None:
        string = self.text.string
        if mark.kind == "link" and (link := _LINK_SYNTAX.fullmatch(string, mark.start, mark.end)):
            if link.end("opening") == link.start("closing"):  # it has no text to stand for it
                self._style(mark.start, mark.end, "quiet")
                return
            self._style(mark.start, mark.end, "link", mark.value)
            self._replace(*link.span("opening"))
            self._replace(*link.span("closing"))
        elif mark.kind in ("citation", "noise"):
            target = _CITED_TARGET.search(string, mark.start, mark.end)
            self._style(mark.start, mark.end, "quiet", target[0][1:-1] if target else "")
            if target:
                self._replace(*target.span())

    def _hide_indents(self, block: Block) -> None:
        """Hide the spaces and quotation marks with which a block's wrapped lines start."""
        for before, word in pairwise(self.text.words[block.words.start : block.words.stop]):
            for indent in _INDENT.finditer(self.text.string, before.end, word.start):
                self._replace(*indent.span())

    def _set_json(self) -> None:
        """Hide JSON's brackets, quotes and indents, and give its keys their style."""
        string = self.text.string
        embedded = json_in(string)
        assert embedded is not None
        for token in _JSON_TOKEN.finditer(string, *embedded.root.extent):
            if token["layout"]:
                self._replace(*token.span())
            elif token["line_break"]:
                self._replace(*token.span(), " ")
            elif token["string"]:
                start, end = token.span("string")
                self._shown[start] = self._shown[end - 1] = ""
                for escape in ESCAPE.finditer(string, start, end):
                    self._replace(*escape.span(), unescaped(escape))
                if token["key"]:
                    self._style(*token.span(), "key")


@remembered
def typeset(text: Text) -> Typeset:
    """Return how a text is shown. It is worked out once for each text."""
    return Typeset(text)
