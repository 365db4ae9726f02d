"""Sets some of a text's words as paragraphs and tables, in segments that know their alignment."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from semsim.core.block import Block
from semsim.core.difference import Difference
from semsim.core.text import Text
from semsim.pipeline.parsing.typesetting import Span, Typeset, typeset
from semsim.render.scene import word_names
from semsim.render.typography import shorten

_LONGEST_OPEN_TRACE, _DEEPEST_INDENT = 30, 5
"""In words, and in levels."""


class AlignedSpans(NamedTuple):
    """Words of A and of B that are aligned with each other. One side may be empty."""

    a: Sequence[int]
    b: Sequence[int]
    relation: str
    """As a sentence."""
    difference: Difference | None = None
    number: int = 0
    """That of a serious difference, from 1 in the order of their costs."""
    tag: str = ""
    """A difference's kind, and its cost if that shows."""

    @property
    def words(self) -> str:
        return " ".join(word_names(self.a, self.b))


class TextSegment(NamedTuple):
    space: list[Span]
    """What stands between the segment before and this one."""
    text: list[Span]
    words: list[str]
    group: AlignedSpans | None
    is_last: bool
    """Whether its group ends with it, reading A and then B."""
    role: str
    """`evidence`, `framing` or none."""


class TypesetParagraph(NamedTuple):
    """A block, or the part of it that a passage has."""

    number: int
    block: Block
    segments: list[TextSegment]
    end: list[Span]
    """The marks after its last word."""
    opens: bool
    """Whether it has the start of its block."""
    caption: str
    """A passage's label, code's language, or the names of a cell's row and column."""
    context: str
    """The heading and lead-in that it is read under."""
    is_header: bool

    @property
    def marker(self) -> str:
        marker = self.block.marker if self.opens else ""
        return "•" if marker in ("-", "*", "+") else marker

    @property
    def indent(self) -> int:
        return min(self.block.depth, _DEEPEST_INDENT)

    @property
    def size(self) -> int:
        shown = (span for segment in self.segments for span in (*segment.space, *segment.text))
        return len("".join(span.text for span in shown).split())

    @property
    def differs(self) -> bool:
        return any(segment.group and segment.group.number for segment in self.segments)

    @property
    def is_folded(self) -> bool:
        return self.block.kind == "trace" and self.size > _LONGEST_OPEN_TRACE and not self.differs

    @property
    def runs(self) -> list[tuple[str, list[TextSegment]]]:
        return [(role, list(own)) for role, own in groupby(self.segments, lambda own: own.role)]


class TypesetTable(NamedTuple):
    rows: list[list[TypesetParagraph | None]]


class Typesetter(NamedTuple):
    """For one side. Words go by their names, as in a12."""

    side: str
    text: Text
    groups: Mapping[str, AlignedSpans]
    last_words: Collection[str]
    """Of each group."""
    roles: Mapping[str, str]

    def paragraphs(self, positions: Sequence[int]) -> list[TypesetParagraph]:
        by_block = groupby(positions, typeset(self.text).block_of.__getitem__)
        return [self._paragraph(number, list(own)) for number, own in by_block]

    def _paragraph(self, number: int, positions: list[int]) -> TypesetParagraph:
        shown, blocks = typeset(self.text), self.text.blocks
        block, last = blocks[number], positions[-1]
        opens, above = positions[0] == block.words[0], [blocks[k] for k in block.context]
        names = [_title(shown, own) for own in above if own.kind == "cell"]
        caption = " · ".join(filter(None, [shown.before(number) if opens else "", *names]))
        end = shown.spans(self.text.words[last].end, shown.end_of(last))
        if last == len(self.text.words) - 1 and (rest := shown.before(len(blocks))):
            end.append(Span(f" {rest}", "quiet"))
        context = " › ".join(_title(shown, own) for own in above if own.kind != "cell")
        segments = list(self._segments(shown, positions))
        is_header = block.kind == "cell" and not names
        return TypesetParagraph(number, block, segments, end, opens, caption, context, is_header)

    def _segments(self, shown: Typeset, positions: list[int]) -> Iterator[TextSegment]:
        def key(place: int) -> tuple[AlignedSpans | None, str, int]:
            name = f"{self.side}{positions[place]}"
            return self.groups.get(name), self.roles.get(name, ""), positions[place] - place

        before = None
        for (group, role, _), places in groupby(range(len(positions)), key):
            run = [self.text.words[positions[place]] for place in places]
            first, names = run[0], [f"{self.side}{word.position}" for word in run]
            if before and before.position + 1 == first.position:
                space = shown.spans(before.end, first.start)
            else:
                space = shown.spans(shown.start_of(first.position), first.start)
                if before:
                    marks = shown.spans(before.end, shown.end_of(before.position))
                    space = [*marks, Span(" … "), *space]
            text = shown.spans(first.start, run[-1].end)
            yield TextSegment(space, text, names, group, names[-1] in self.last_words, role)
            before = run[-1]


def _title(shown: Typeset, block: Block) -> str:
    return shorten(shown.quote(block.words[0], block.words[-1]).strip("*_:"))


def with_tables(
    text: Text, paragraphs: Sequence[TypesetParagraph]
) -> Iterator[TypesetParagraph | TypesetTable]:
    """Cells that follow their header make a table. Others stand alone, each under its names."""
    shown = typeset(text)
    runs: list[list[TypesetParagraph]] = []
    for own in paragraphs:
        last = runs[-1][-1] if runs else None
        is_next = last and (last.block.kind, last.number + 1) == ("cell", own.number)
        if is_next and own.block.kind == "cell" and shown.line_breaks_before(own.number) < 2:
            runs[-1].append(own)
        else:
            runs.append([own])
    for run in runs:
        if not run[0].is_header or run[-1].is_header or shown.column_of(run[0].number) > 1:
            yield from run
            continue
        rows: list[dict[int, TypesetParagraph]] = []
        for cell in run:
            if not rows or shown.line_breaks_before(cell.number):
                rows.append({})
            rows[-1][max(shown.column_of(cell.number), max(rows[-1], default=-1) + 1)] = cell
        width = max(map(max, rows)) + 1
        yield TypesetTable([[row.get(column) for column in range(width)] for row in rows])
