"""Puts a page's pieces of words into lines, and its fields and objects at their places in them."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from semsim.workflows.documents import inline
from semsim.workflows.documents.document import BULLET
from semsim.workflows.documents.formats.pdf.page import Box, Cell, Line, Word

# In ems.
_GREATEST_RISE = 0.55
"""How far a superscript may stand above its line."""
_LEAST_RISE = 0.08
_NARROWEST_SPACE = 0.1
_WIDE_GAP = 1.1
"""A gap that parts two cells of a table."""
_WIDEST_JUSTIFIED_SPACE = 4
_TALLEST_IN_A_LINE = 3
_LINE_SPACING = 1.6

_LARGEST_SCRIPT = 0.9
"""The size of a superscript, as a share of that of its line."""
_LONGEST_ADDITION = 8
"""In words, for text that is drawn last and belongs to a place further up."""
_MARKER = re.compile(
    r"[^\w\s]|o|[(\[]?(?:\d{1,3}(?:\.\d+)*|[A-Za-z]|[ivxIVX]{2,5})[.)\]]|\d+\.[\d.]+"
)
_SYMBOL_BULLETS = "\uf0b7\uf0a7\uf0d8\uf076\uf02d"
"""Symbol fonts keep their bullets in Unicode's area for private use."""

Row = list[Word]
"""The pieces at one height that follow each other in the file, across any gaps."""


def page_lines(
    pieces: Sequence[Word], additions: Sequence[Word], rules: Sequence[Box], page: int
) -> list[Line]:
    """Return a page's lines in the file's order, with each addition at its place."""
    rows = _rows(pieces)
    additions = [*_take_late_words(rows), *additions]
    for addition in sorted(additions, key=lambda word: (-round(word.baseline), word.left)):
        _place(addition, rows)
    grid = _Grid(rules)
    return [
        Line(_words(run), page, grid.cell_of(run[0])) for row in rows for run in _runs(row, grid)
    ]


def _rows(pieces: Sequence[Word]) -> list[Row]:
    rows: list[Row] = []
    for piece in pieces:
        if rows and _goes_on(rows[-1][-1], piece):
            rows[-1].append(piece)
        else:
            rows.append([piece])
    return rows


def _goes_on(before: Word, piece: Word) -> bool:
    size = max(before.size, piece.size)
    is_level = abs(piece.baseline - before.baseline) <= _GREATEST_RISE * size
    return is_level and piece.right > before.left - 2 * size  # some scripts run to the left


def _take_late_words(rows: list[Row]) -> list[Word]:
    """Remove and return the words that were put on top of a finished page, as by a form filler."""
    start = len(rows)
    while start > 1 and len(rows[start - 1]) <= _LONGEST_ADDITION:
        start -= 1
    for place in range(start, len(rows)):
        first, before = rows[place][0], rows[place - 1][0]
        if first.baseline > before.baseline + first.size / 2 and _are_scattered(rows, place):
            late = [word for row in rows[place:] for word in row]
            del rows[place:]
            return late
    return []


def _are_scattered(rows: Sequence[Row], place: int) -> bool:
    """Return whether the rows from a place on are neither a table's next cell nor a column."""
    first = rows[place][0]
    beside = [row for row in rows[:place] if row[0].baseline <= first.baseline + first.size / 2]
    if any(row[0].left < first.left < row[-1].right for row in beside):
        return all(_is_apart(*pair) for pair in pairwise(rows[place:]))
    is_a_cell = not any(_is_apart(*pair) for pair in pairwise(beside))
    return not is_a_cell and all(_is_apart(*pair) for pair in pairwise(rows[place:]))


def _is_apart(above: Row, below: Row) -> bool:
    return not 0 < above[0].baseline - below[0].baseline < _LINE_SPACING * below[0].size


def _place(addition: Word, rows: list[Row]) -> None:
    """Put a word into the nearest row at its height, or else into a row of its own."""

    def distance(row: Row) -> float:
        return max(row[0].left - addition.right, addition.left - row[-1].right, 0)

    def rise(row: Row) -> float:
        return row[0].core.centre[1] - addition.core.centre[1]

    level = [
        row
        for row in rows
        if addition.size <= _TALLEST_IN_A_LINE * row[0].size
        and abs(rise(row)) <= _GREATEST_RISE * max(row[0].size, addition.size)
    ]
    if level:
        row = min(level, key=distance)
        if addition.text == BULLET or addition.text.startswith("⟦"):
            addition.baseline, addition.size = row[0].baseline, row[0].size
        row.insert(sum(word.core.centre[0] < addition.left for word in row), addition)
        return
    above = [place for place, row in enumerate(rows) if rise(row) > 0]
    nearest = min(above, key=lambda at: (rise(rows[at]) + distance(rows[at]) / 10, -at), default=-1)
    rows.insert(nearest + 1, [addition])


class _Grid:
    """The rules of a page, as far as they draw tables."""

    def __init__(self, rules: Sequence[Box]) -> None:
        self._walls = [rule for rule in rules if rule.height > rule.width]
        self._floors = [rule for rule in rules if rule.height <= rule.width]

    def walls_at(self, word: Word) -> list[float]:
        """Return where vertical rules cross a word's line. A double rule counts once."""
        height = word.core.centre[1]
        places = sorted(wall.left for wall in self._walls if wall.bottom <= height <= wall.top)
        return [place for before, place in pairwise([-1e9, *places]) if place - before > 4]

    def cell_of(self, word: Word) -> Cell | None:
        walls = self.walls_at(word)
        x, y = word.core.centre
        if len(walls) < 3 or not walls[0] < x < walls[-1]:
            return None
        above = [rule.top for rule in self._floors if rule.left <= x <= rule.right and rule.top > y]
        return Cell(min(above, default=0), sum(wall < x for wall in walls) - 1, len(walls) - 1)


def _runs(row: Row, grid: _Grid) -> Iterator[Row]:
    """Yield the stretches of a row that wide gaps or a table's rules part."""
    walls = grid.walls_at(row[0])
    gaps = [(after.left - word.right) / max(word.size, after.size) for word, after in pairwise(row)]
    spaces = [gap for gap in gaps[1:] if gap > _NARROWEST_SPACE]
    is_justified = len(spaces) > 1 and max(spaces) < min(1.6 * min(spaces), _WIDEST_JUSTIFIED_SPACE)
    start = 0
    for place, gap in enumerate(gaps, 1):
        before, word = row[place - 1], row[place]
        follows_a_marker = place - start == 1 and _MARKER.fullmatch(before.text)
        has_more_gaps = max(gaps[place:], default=0) > _WIDE_GAP
        is_wide = gap > _WIDE_GAP and not (is_justified and gap < _WIDEST_JUSTIFIED_SPACE)
        if follows_a_marker and start == 0 and not has_more_gaps:
            is_wide = gap > _WIDEST_JUSTIFIED_SPACE
        if is_wide or any(before.core.centre[0] < wall < word.core.centre[0] for wall in walls):
            yield row[start:place]
            start = place
    yield row[start:]


def _words(pieces: Row) -> list[Word]:
    """Return a line's pieces as whole words, with superscripts and hidden words noted."""
    words: list[Word] = []
    for place, piece in enumerate(pieces):
        neighbours = pieces[max(place - 1, 0) : place + 2]
        is_script = _note_script(piece, max(neighbours, key=lambda word: word.size))
        if place == 0 and piece.text in _SYMBOL_BULLETS:
            piece.text = BULLET
        if piece.voiding:
            piece.text = inline.voided(piece.voiding, piece.text)
        gap = abs(piece.left - words[-1].right) if words else None
        may_touch = is_script or (place > 1 and pieces[place - 1].size < piece.size)
        if gap is not None and (
            piece.is_attached or (may_touch and gap < _NARROWEST_SPACE * piece.size)
        ):
            word = words[-1]
            word.text += piece.text
            word.superscript += piece.superscript
            word.right = piece.right
            if piece.size > word.size:
                word.size, word.baseline = piece.size, piece.baseline
        else:
            words.append(piece)
    return words


def _note_script(piece: Word, neighbour: Word) -> bool:
    """Write a piece as a superscript or a subscript if it is one, and return whether it is."""
    rise = (piece.baseline - neighbour.baseline) / neighbour.size
    if piece.size > _LARGEST_SCRIPT * neighbour.size or abs(rise) < _LEAST_RISE:
        return False
    if rise > 0:
        piece.superscript = piece.text
        piece.text = inline.raised(piece.text)
    else:
        piece.text = inline.lowered(piece.text)
    return True
