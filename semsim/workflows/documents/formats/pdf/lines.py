"""Puts a page's pieces of words into lines, and its fields and objects at their places in them."""

import re
import unicodedata
from bisect import bisect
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
_GREATEST_OVERLAP = 0.15
"""Of a piece and its neighbour in a line."""
_WIDE_GAP = 0.95
"""A gap that parts two cells of a table."""
_NARROWEST_GAP = 0.5
"""The same, in a row that has a wide gap elsewhere."""
_WIDEST_TAB = 4
"""Between a clause's number and its text."""
_TALLEST_IN_A_LINE = 3
_TALLEST_CELL = 12
_LINE_SPACING = 1.6

_THICKEST_RULE = 4
"""In points."""
_LARGEST_SCRIPT = 0.9
"""The size of a superscript, as a share of that of its line."""
_MOST_LATE_ROWS = 12
_LONGEST_ADDITION = 8
"""In words, for text that is drawn last and belongs to a place further up."""
_MARKER = re.compile(
    r"[^\w\s]|o|[(\[]?(?:\d{1,3}(?:\.\d+)*|[A-Za-z]|[ivxIVX]{2,5})[.)\]]|\d{1,2}|\d+\.[\d.]+"
)
_TOUCHING_NUMBER = re.compile(r"^(\d[\d.]*\.|\(?\w{1,4}\))(?=[A-Z](?:[a-z]|$))")
"""A clause's number that is too wide for its tab."""
_SYMBOL_BULLETS = "\uf0b7\uf0a7\uf0d8\uf076\uf02d"
"""Symbol fonts keep their bullets in Unicode's area for private use."""

Row = list[Word]
"""The pieces at one height that follow each other in the file, across any gaps."""


def page_lines(
    pieces: Sequence[Word], additions: Sequence[Word], rules: Sequence[Box], page: int
) -> list[Line]:
    """Return a page's lines in the file's order, with each addition at its place."""
    rows = _rows([piece for level in _levels(pieces) for piece in _with_gaps_filled(level)])
    late = _take_late_rows(rows) + [[word] for word in additions]
    for addition in sorted(late, key=lambda row: (-round(row[0].baseline), row[0].left)):
        _place(addition, rows)
    grid = _Grid(rules)
    lines = []
    for place, row in enumerate(rows):
        neighbours = rows[max(place - 2, 0) : place] + rows[place + 1 : place + 3]
        for run in _runs(row, neighbours, grid):
            lines.append(Line(_words(run), page, grid.cell_of(run[0])))
    tops = {line.cell.top for line in lines if line.cell and not line.is_an_object}
    for line in lines:
        if line.cell and line.cell.top not in tops:  # the rules are part of a drawing
            line.cell = None
    return lines


def _levels(pieces: Sequence[Word]) -> list[Row]:
    """Return the runs of pieces at one height, in whatever order they stand there."""
    levels: list[Row] = []
    for piece in pieces:
        if levels and _is_level(levels[-1][-1], piece):
            levels[-1].append(piece)
        else:
            levels.append([piece])
    return levels


def _with_gaps_filled(level: Row) -> Row:
    """Return a line's pieces, with each that was drawn into a gap between others at that place.

    Some programs draw all that a line has in one font, and then the signs that this font lacks.
    """
    if all(before.left <= piece.left for before, piece in pairwise(level)):
        return level
    if any(unicodedata.bidirectional(piece.text[0]) in ("R", "AL") for piece in level):
        return level
    ordered: Row = []
    for piece in level:
        place = bisect(ordered, piece.left, key=lambda other: other.left)
        slack = _GREATEST_OVERLAP * piece.size
        is_in_a_gap = (
            0 < place < len(ordered)
            and ordered[place - 1].right - slack < piece.left
            and piece.right < ordered[place].left + slack
        )
        ordered.insert(place if is_in_a_gap else len(ordered), piece)
    drawn_after = {id(piece): before for before, piece in pairwise(level)}
    for before, piece in pairwise(ordered):
        if drawn_after.get(id(piece)) is not before:
            piece.is_attached = abs(piece.left - before.right) < _NARROWEST_SPACE * piece.size
    return ordered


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
    # Some scripts run to the left.
    return _is_level(before, piece) and piece.right > before.left - 2 * size


def _is_level(before: Word, piece: Word) -> bool:
    return abs(piece.baseline - before.baseline) <= _GREATEST_RISE * max(before.size, piece.size)


def _take_late_rows(rows: list[Row]) -> list[Row]:
    """Remove and return what was put on top of a finished page, such as a text box or an answer."""
    starts = [
        place
        for place in range(1, len(rows))
        if rows[place][0].baseline > rows[place - 1][0].baseline + rows[place][0].size / 2
    ]
    late: list[Row] = []
    for earlier, start in reversed(list(pairwise([0, *starts]))):
        if not _is_late(rows[start:], rows[earlier:start]):
            break
        late = rows[start:] + late
        del rows[start:]
    return late


def _is_late(rows: Sequence[Row], earlier: Sequence[Row]) -> bool:
    """Return whether rows that start higher than the last are neither a cell nor a column."""
    if len(rows) > _MOST_LATE_ROWS:
        return False
    first = rows[0]
    passed = [row for row in earlier if row[0].baseline < first[0].baseline + first[0].size / 2]
    if any(row[0].left < first[-1].right and first[0].left < row[-1].right for row in passed):
        return True
    # Each answer in a form stands beside its question.
    are_apart = all(_is_apart(*pair) for pair in pairwise(rows))
    heights = [row[0].baseline for row in passed]
    are_beside = all(
        any(abs(row[0].baseline - y) < row[0].size / 2 for y in heights) for row in rows
    )
    return len(rows) > 1 and are_apart and are_beside


def _is_apart(above: Row, below: Row) -> bool:
    return not 0 < above[0].baseline - below[0].baseline < _LINE_SPACING * below[0].size


def _place(addition: Row, rows: list[Row]) -> None:
    """Put a few words into the nearest row at their height, and others into a row of their own."""
    first = addition[0]

    def distance(row: Row) -> float:
        return max(row[0].left - addition[-1].right, first.left - row[-1].right, 0)

    def rise(row: Row) -> float:
        return row[0].core.centre[1] - first.core.centre[1]

    level = [
        row
        for row in rows
        if first.size <= _TALLEST_IN_A_LINE * row[0].size
        and abs(rise(row)) <= _GREATEST_RISE * max(row[0].size, first.size)
    ]
    if level and len(addition) <= _LONGEST_ADDITION:
        row = min(level, key=distance)
        for word in addition:
            if word.text == BULLET or word.text.startswith("⟦"):
                word.baseline, word.size = row[0].baseline, row[0].size
            row.insert(sum(other.core.centre[0] < word.left for other in row), word)
        return
    above = [place for place, row in enumerate(rows) if rise(row) > 0]
    nearest = min(above, key=lambda at: (rise(rows[at]) + distance(rows[at]) / 10, -at), default=-1)
    place = nearest + 1
    while place < len(rows) and _is_next_cell(rows, place, nearest) and rise(rows[place]) > 0:
        place += 1
    rows.insert(place, addition)


def _is_next_cell(rows: Sequence[Row], place: int, earlier: int) -> bool:
    """Return whether a row may be of the same table's row as an earlier one."""
    first = rows[place][0]
    return earlier >= 0 and first.baseline - rows[earlier][0].baseline < _TALLEST_CELL * first.size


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
        top = min(above, default=0)
        ceiling = [rule for rule in self._floors if abs(rule.top - top) < _THICKEST_RULE]
        open_columns = tuple(
            column
            for column, (left, right) in enumerate(pairwise(walls))
            if ceiling and not any(rule.left < (left + right) / 2 < rule.right for rule in ceiling)
        )
        return Cell(top, sum(wall < x for wall in walls) - 1, len(walls) - 1, open_columns)


def _runs(row: Row, neighbours: Sequence[Row], grid: _Grid) -> Iterator[Row]:
    """Yield the stretches of a row that wide gaps or a table's rules part."""
    walls = grid.walls_at(row[0])
    gaps = [(after.left - word.right) / max(word.size, after.size) for word, after in pairwise(row)]
    has_a_marker = bool(_MARKER.fullmatch(row[0].text))
    is_justified = _is_justified(row, gaps[1:] if has_a_marker else gaps, neighbours)
    start = 0
    for place, gap in enumerate(gaps, 1):
        before, word = row[place - 1], row[place]
        is_a_space = is_justified or (word.follows_a_space and word.order == before.order)
        is_wide = gap > _WIDE_GAP and not is_a_space
        if max(gaps) > _WIDE_GAP and not (is_a_space or word.follows_a_space):  # in a table
            is_wide = is_wide or (gap > _NARROWEST_GAP and word.order != before.order)
        if has_a_marker and place == 1 and (is_justified or max([0, *gaps[1:]]) <= _WIDE_GAP):
            is_wide = gap > _WIDEST_TAB
        if is_wide or any(before.core.centre[0] < wall < word.core.centre[0] for wall in walls):
            yield row[start:place]
            start = place
    yield row[start:]


def _is_justified(row: Row, gaps: Sequence[float], neighbours: Sequence[Row]) -> bool:
    """Return whether a row was stretched with even spaces, to end where its neighbours end."""
    spaces = [gap for gap in gaps if gap > _NARROWEST_SPACE]
    is_in_mid_sentence = bool(neighbours) and all(
        other[0].text[0].islower() for other in neighbours[-2:]
    )
    if len(spaces) < 2 and not (row[-1].follows_a_space or is_in_mid_sentence):
        return False
    is_even = bool(spaces) and max(spaces) < max(1.1 * min(spaces), min(3.2 * min(spaces), 2))
    return is_even and any(abs(other[-1].right - row[-1].right) < 1 for other in neighbours)


def _words(pieces: Row) -> list[Word]:
    """Return a line's pieces as whole words, with superscripts and hidden words noted."""
    _lower_small_capitals(pieces)
    if len(pieces) > 1 and _MARKER.fullmatch(pieces[0].text) and pieces[1].voiding == inline.STRUCK:
        pieces[0].voiding = ""  # the number of a struck clause is struck only in some programs
    words: list[Word] = []
    for place, piece in enumerate(pieces):
        neighbours = pieces[max(place - 1, 0) : place + 2]
        is_script = _note_script(piece, max(neighbours, key=lambda word: word.size))
        if place == 0 and piece.text in _SYMBOL_BULLETS:
            piece.text = BULLET
        if place == 0:
            piece.text = _TOUCHING_NUMBER.sub(r"\1 ", piece.text)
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


def _lower_small_capitals(pieces: Row) -> None:
    sizes = {
        piece.size
        for capital, piece in pairwise(pieces)
        if piece.is_attached
        and (capital.text + piece.text).isupper()
        and piece.size < _LARGEST_SCRIPT * capital.size
        and abs(piece.baseline - capital.baseline) < _LEAST_RISE * capital.size
    }
    for piece in pieces:
        if piece.size in sizes and piece.text.isupper():
            piece.text = piece.text.lower()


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
