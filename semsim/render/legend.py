"""The legend under the picture, with only the marks that the picture uses."""

from collections.abc import Iterator, Sequence

from semsim.core.link import ONE_TO_MANY, ONE_TO_ONE, Link, LinkKind
from semsim.render.drawing import (
    ARC_SIGNS,
    MARK_SIZE,
    Box,
    Caption,
    Cell,
    Curve,
    Drawing,
    NodeStyle,
)
from semsim.render.grid import cell_size
from semsim.render.statuses import LinkStatus
from semsim.render.typography import text_width, wrap

_FONT_SIZE = 13
_SAMPLE_WIDTH = 32
_MARKED_SAMPLE_WIDTH = 62  # with room for the line on both sides of the mark
_SAMPLE_GAP = 8  # before its meaning
_CELL_ROOM = 22
_BASELINE = 4.5  # below the middle of a line
_LINE_HEIGHT = 24
_NOTE_HEIGHT = 19
_MARGIN = 16
_WIDEST = 1200  # at which a line is broken, however wide the picture is
_WIDEST_UNDER_A_GRID = 440  # what a phone shows of a grid that scrolls
_MORE = {"similarity": "more similar", "probability": "more likely"}

Sample = NodeStyle | str | LinkStatus | list[tuple[float, LinkKind]]
"""A box, the sign of an arc, a given link, or some links by their weight and kind."""


def of(bands: Sequence[Drawing], statuses: Sequence[LinkStatus], notes: Sequence[str]) -> Drawing:
    """Return the legend of some bands or of a grid, in as many lines as it needs at their width.

    `statuses` are those of the given links. The notes are sentences that stand below the samples.
    """
    width = max(band.width for band in bands)
    is_grid = bands[0].role == "grid"
    line_end = min(width, _WIDEST_UNDER_A_GRID if is_grid else _WIDEST)
    legend = Drawing(width, role="legend")
    x: float = _MARGIN
    y = _LINE_HEIGHT / 2
    for sample, meaning in _entries(bands, statuses):
        is_marked_line = isinstance(sample, LinkStatus) and not is_grid
        offset = (_MARKED_SAMPLE_WIDTH if is_marked_line else _SAMPLE_WIDTH) + _SAMPLE_GAP
        length = offset + text_width(meaning, _FONT_SIZE)
        if x > _MARGIN and x + length > line_end:
            x = _MARGIN
            y += _LINE_HEIGHT
        if is_grid:
            _add_cells(legend, sample, x, y)
        else:
            _add_sample(legend, sample, x, y)
        legend.captions.append(_caption(meaning, x + offset, y))
        x += length * 1.05 + 10  # where our font is missing, a wider one stands in
    y += _LINE_HEIGHT - _NOTE_HEIGHT
    for line in wrap(" ".join(notes), _FONT_SIZE, line_end - 2 * _MARGIN) if notes else []:
        y += _NOTE_HEIGHT
        legend.captions.append(_caption(line, _MARGIN, y))
    legend.height = y + _NOTE_HEIGHT / 2 + 6
    return legend


def _caption(text: str, x: float, y: float) -> Caption:
    return Caption(text, (x, y + _BASELINE), _FONT_SIZE, is_flush=True)


def _add_cells(legend: Drawing, sample: Sample, x: float, y: float) -> None:
    """Add a sample as the grid has it. The last of several cells stands nearest to the text."""
    status = sample if isinstance(sample, LinkStatus) else None
    links = sample if isinstance(sample, list) else [(1, ONE_TO_ONE)]
    right = x + _SAMPLE_WIDTH
    for weight, kind in reversed(links):
        link = Link(0, 0, weight, kind)
        size = cell_size(link, _CELL_ROOM)
        legend.cells.append(Cell((right - size / 2, y), size, link, status))
        right -= size + 4


def _add_sample(legend: Drawing, sample: Sample, x: float, y: float) -> None:
    if isinstance(sample, NodeStyle):
        word = "of" if sample.collapsed else ""
        centre = (x + _SAMPLE_WIDTH / 2, y)
        legend.boxes.append(Box([word], centre, _SAMPLE_WIDTH, 20, sample, scale=0.8))
    elif isinstance(sample, LinkStatus):
        left, right = (x, y), (x + _MARKED_SAMPLE_WIDTH, y)
        legend.curves.append(Curve([left, left, right, right], 1, ONE_TO_ONE, status=sample))
        if sample.mark:
            centre = (right[0] - MARK_SIZE, y)
            legend.cells.append(Cell(centre, MARK_SIZE, Link(0, 0, 1), sample, is_round=True))
    elif isinstance(sample, str):
        legend.captions.append(Caption(sample, (x + 24, y + _BASELINE), _FONT_SIZE, is_bold=True))
    else:
        for number, (weight, kind) in enumerate(sample):
            level = y + 9 * (number - (len(sample) - 1) / 2)
            start, end = (x, level), (x + _SAMPLE_WIDTH, level)
            legend.curves.append(Curve([start, start, end, end], weight, kind))


def _entries(
    bands: Sequence[Drawing], statuses: Sequence[LinkStatus]
) -> Iterator[tuple[Sample, str]]:
    """Yield a sample of each mark that the bands use, with its meaning."""
    for status in statuses:
        yield status, status.meaning
    kinds = {curve.kind for band in bands for curve in band.curves if not curve.status}
    kinds |= {cell.link.kind for band in bands for cell in band.cells if not cell.status}
    looks = [box.look for band in bands for box in band.boxes]
    effects = [look.effect or 0 for look in looks]
    if ONE_TO_ONE in kinds:
        yield [(0.8, ONE_TO_ONE)], "one-to-one link"
    if ONE_TO_MANY in kinds:
        yield [(0.65, ONE_TO_MANY)], "one-to-many link"
    if kinds:
        larger = "larger" if bands[0].role == "grid" else "wider"
        yield [(0.15, ONE_TO_ONE), (1, ONE_TO_ONE)], f"{larger} is {_MORE[bands[0].weight_name]}"
    fates = {arrow.fate for band in bands for arrow in band.arrows}
    for fate, sign in ARC_SIGNS.items():
        if fate in fates:
            yield sign, f"arc {fate}"
    if any(look.state == "unlinked" for look in looks):
        yield NodeStyle("unlinked"), "unlinked"
    if any(look.collapsed for look in looks):
        yield NodeStyle("plain", collapsed=True), "collapsed into an arc"
    if max(effects, default=0) > 0:
        yield NodeStyle("plain", effect=0.8), "adds to the score"
    if min(effects, default=0) < 0:
        yield NodeStyle("plain", effect=-0.8), "costs"
    if any(look.changed for look in looks):
        yield NodeStyle("plain", changed=True), "part of a change"
