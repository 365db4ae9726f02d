"""Sets some of a text's words as paragraphs and tables, in segments that know their alignment."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from semsim.core.block import Block
from semsim.core.difference import Difference
from semsim.core.text import Text, Word
from semsim.pipeline.parsing.typesetting import Span, Typeset, typeset
from semsim.render.direction import Writing
from semsim.render.scene import word_names
from semsim.render.typography import shorten

_LONGEST_OPEN_TRACE = 30
"""In words. A longer reasoning trace is folded."""
_DEEPEST_INDENT = 5
"""In levels of a list."""


class AlignedSpans(NamedTuple):
    """Words of A and of B that are aligned with each other. One side may be empty."""

    a: Sequence[int]
    b: Sequence[int]
    relation: str
    """A sentence that says how the two sides are related."""
    difference: Difference | None = None
    number: int = 0
    """For a serious difference, its rank by cost, from 1. It is 0 for anything else."""
    tag: str = ""
    """A difference's kind, and its cost if that shows."""

    @property
    def words(self) -> str:
        return " ".join(word_names(self.a, self.b))


class TextSegment(NamedTuple):
    """Neighbouring words that have the same group and the same role."""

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
    """That of its block in the text."""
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
    writing: Writing

    @property
    def marker(self) -> str:
        marker = self.block.marker if self.opens else ""
        return "•" if marker in ("-", "*", "+") else marker

    @property
    def indent(self) -> int:
        return min(self.block.depth, _DEEPEST_INDENT)

    @property
    def size(self) -> int:
        """The number of words shown."""
        shown = (span for segment in self.segments for span in (*segment.space, *segment.text))
        return len("".join(span.text for span in shown).split())

    @property
    def differs(self) -> bool:
        """Whether it has a serious difference."""
        return any(segment.group and segment.group.number for segment in self.segments)

    @property
    def is_folded(self) -> bool:
        return self.block.kind == "trace" and self.size > _LONGEST_OPEN_TRACE and not self.differs

    @property
    def runs(self) -> list[tuple[str, list[TextSegment]]]:
        """Its segments, in runs of one role."""
        by_role = groupby(self.segments, lambda segment: segment.role)
        return [(role, list(segments)) for role, segments in by_role]


class TypesetTable(NamedTuple):
    """Rows of cells, of which the first is the header. None is an empty cell."""

    rows: list[list[TypesetParagraph | None]]


class Typesetter(NamedTuple):
    """Makes the paragraphs of one side. Its mappings know words by their names, such as a12."""

    side: str
    text: Text
    groups: Mapping[str, AlignedSpans]
    last_words: Collection[str]
    """The last word of each group."""
    roles: Mapping[str, str]
    language: str = ""

    def paragraphs(self, positions: Sequence[int]) -> list[TypesetParagraph]:
        """Return a paragraph for each block that has some of the words."""
        block_of = typeset(self.text).block_of
        by_block = groupby(positions, lambda position: block_of[position])
        return [self._paragraph(number, list(in_block)) for number, in_block in by_block]

    def _paragraph(self, number: int, positions: list[int]) -> TypesetParagraph:
        shown = typeset(self.text)
        block = self.text.blocks[number]
        opens = positions[0] == block.words[0]
        parents = [self.text.blocks[parent] for parent in block.context]
        cell_names = [_title(shown, parent) for parent in parents if parent.kind == "cell"]
        headings = [_title(shown, parent) for parent in parents if parent.kind != "cell"]
        captions = [shown.before(number), *cell_names] if opens else cell_names
        return TypesetParagraph(
            number,
            block,
            segments=list(self._segments(shown, positions)),
            end=self._marks_after(shown, positions[-1]),
            opens=opens,
            caption=" · ".join(caption for caption in captions if caption),
            context=" › ".join(headings),
            is_header=block.kind == "cell" and not cell_names,
            writing=self._writing(block, positions),
        )

    def _writing(self, block: Block, positions: list[int]) -> Writing:
        if block.kind == "code":
            return Writing()
        return Writing.of(self.text.quote(positions[0], positions[-1]), self.language)

    def _marks_after(self, shown: Typeset, position: int) -> list[Span]:
        """Return the marks after a word and, after the text's last one, all that is left."""
        marks = shown.spans(self.text.words[position].end, shown.end_of(position))
        if position == len(self.text.words) - 1:
            rest = shown.before(len(self.text.blocks))
            if rest:
                marks.append(Span(f" {rest}", "quiet"))
        return marks

    def _segments(self, shown: Typeset, positions: list[int]) -> Iterator[TextSegment]:
        def group_and_role(word: Word) -> tuple[AlignedSpans | None, str]:
            return self.groups.get(self._name(word)), self.roles.get(self._name(word), "")

        previous = None
        for neighbours in consecutive_runs(positions):
            words = [self.text.words[position] for position in neighbours]
            for (group, role), alike in groupby(words, group_and_role):
                run = list(alike)
                names = [self._name(word) for word in run]
                space = _space_between(shown, previous, run[0])
                text = shown.spans(run[0].start, run[-1].end)
                yield TextSegment(space, text, names, group, names[-1] in self.last_words, role)
                previous = run[-1]

    def _name(self, word: Word) -> str:
        return f"{self.side}{word.position}"


def consecutive_runs(positions: Sequence[int]) -> list[list[int]]:
    """Return the positions in runs without a gap: 1, 2, 5 gives [1, 2] and [5]."""
    runs: list[list[int]] = []
    for position in positions:
        if runs and runs[-1][-1] == position - 1:
            runs[-1].append(position)
        else:
            runs.append([position])
    return runs


def _space_between(shown: Typeset, previous: Word | None, word: Word) -> list[Span]:
    """Return what is shown before a word. An ellipsis stands for words that are left out."""
    if previous and previous.position + 1 == word.position:
        return shown.spans(previous.end, word.start)
    opening_marks = shown.spans(shown.start_of(word.position), word.start)
    if not previous:
        return opening_marks
    closing_marks = shown.spans(previous.end, shown.end_of(previous.position))
    return [*closing_marks, Span(" … "), *opening_marks]


def _title(shown: Typeset, block: Block) -> str:
    return shorten(shown.quote(block.words[0], block.words[-1]).strip("*_:"))


def with_tables(
    text: Text, paragraphs: Sequence[TypesetParagraph]
) -> Iterator[TypesetParagraph | TypesetTable]:
    """Yield the paragraphs, with the cells that follow their header joined into a table.

    Other cells stand alone, each under the names of its row and column.
    """
    shown = typeset(text)
    runs: list[list[TypesetParagraph]] = []
    for paragraph in paragraphs:
        if runs and _is_next_cell(shown, runs[-1][-1], paragraph):
            runs[-1].append(paragraph)
        else:
            runs.append([paragraph])
    for run in runs:
        opens_with_header = run[0].is_header and shown.column_of(run[0].number) <= 1
        has_body = not run[-1].is_header
        if opens_with_header and has_body:
            yield _table(shown, run)
        else:
            yield from run


def _is_next_cell(shown: Typeset, previous: TypesetParagraph, paragraph: TypesetParagraph) -> bool:
    """Return whether both are cells, with neither a block nor a blank line between them."""
    return (
        previous.block.kind == paragraph.block.kind == "cell"
        and paragraph.number == previous.number + 1
        and shown.line_breaks_before(paragraph.number) < 2
    )


def _table(shown: Typeset, cells: list[TypesetParagraph]) -> TypesetTable:
    rows: list[dict[int, TypesetParagraph]] = []  # each row's cells, by their column
    for cell in cells:
        if not rows or shown.line_breaks_before(cell.number):
            rows.append({})
        first_free = max(rows[-1], default=-1) + 1
        column = max(shown.column_of(cell.number), first_free)
        rows[-1][column] = cell
    width = max(max(row) for row in rows) + 1
    return TypesetTable([[row.get(column) for column in range(width)] for row in rows])
