"""Sorts what a page draws into rules, shading and objects, such as pictures and drawings."""

import ctypes
import hashlib
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
import pypdfium2
from pypdfium2 import raw

from semsim.workflows.documents import inline
from semsim.workflows.documents.document import BULLET
from semsim.workflows.documents.formats.pdf.page import Box, Word

_THICKEST_RULE = 3.2
_LARGEST_BULLET = 6.5
_LARGEST_CHECK_BOX = 16
_REACH = 6
"""Shapes that are so near to each other are one drawing."""
_ROUNDING = 0.4
"""By how much a drawing's points may differ because it stands in another place."""
_MOST_PIXELS_RENDERED = 2_000_000
"""A larger picture is known by its stored data, without its mask."""
_LEAST_WHITE = 250
_DEEPEST_NESTING = 30
_UNMOVED = pypdfium2.PdfMatrix()


class Shape(NamedTuple):
    """A path, or a gradient."""

    box: Box
    points: list[tuple[float, float]]
    steps: bytes
    """For each point, whether a move, a line or a curve leads to it."""
    fill: tuple[int, ...]
    """Red, green, blue and opacity, or nothing if it is not filled."""
    stroke: tuple[int, ...]
    order: int

    @property
    def edges(self) -> list[Box]:
        """The box around each of its straight lines."""
        return [
            Box(min(x, next_x), min(y, next_y), max(x, next_x), max(y, next_y))
            for ((x, y), (next_x, next_y)), step in zip(
                pairwise(self.points), self.steps[1:], strict=False
            )
            if step == raw.FPDF_SEGMENT_LINETO
        ]

    @property
    def is_upright(self) -> bool:
        """Whether it is made of level and vertical lines alone."""
        return raw.FPDF_SEGMENT_BEZIERTO not in self.steps and all(map(_is_thin, self.edges))


class Fingerprints:
    """Gives drawings that differ only by rounding the same fingerprint, in both versions."""

    def __init__(self) -> None:
        self._seen: dict[bytes, list[np.ndarray]] = defaultdict(list)

    def of(self, shapes: Sequence[Shape]) -> bytes:
        style = repr([(shape.steps, shape.fill, shape.stroke) for shape in shapes]).encode()
        points = np.array([point for shape in shapes for point in shape.points])
        points -= points.min(axis=0)
        for earlier in self._seen[style]:
            if abs(earlier - points).max() <= _ROUNDING:
                return style + earlier.tobytes()
        self._seen[style].append(points)
        return style + points.tobytes()


class Graphics:
    """All that a page draws besides its text."""

    def __init__(self, page: Any, turns: int) -> None:
        self.text_order: dict[int, int] = {}
        """When each text object is drawn, by its address."""
        self.pictures: list[tuple[Box, bytes]] = []
        self.rules: list[Box] = []
        self.fills: list[Shape] = []
        """The opaque rectangles, which may cover text."""
        self.is_text_unseen = False
        """Whether most text is invisible or lies under a picture, as that from OCR does."""
        self._shapes: list[Shape] = []
        unseen = 0
        count = raw.FPDFPage_CountObjects(page)
        handles = [raw.FPDFPage_GetObject(page, index) for index in range(count)]
        for order, (handle, kind, matrix) in enumerate(leaves(handles)):
            if kind == raw.FPDF_PAGEOBJ_TEXT:
                self.text_order[ctypes.addressof(handle.contents)] = order
                mode = raw.FPDFTextObj_GetTextRenderMode(handle)
                unseen += mode == raw.FPDF_TEXTRENDERMODE_INVISIBLE
            elif kind == raw.FPDF_PAGEOBJ_IMAGE:
                box = bounds(handle, matrix).turned(turns)
                self.pictures.append((box, picture_digest(handle, page)))
                unseen = len(self.text_order)
            elif kind == raw.FPDF_PAGEOBJ_PATH:
                self._add_path(handle, matrix, turns, order)
        self.is_text_unseen = unseen > len(self.text_order) / 2

    def _add_path(self, handle: Any, matrix: Any, turns: int, order: int) -> None:
        shape = path_shape(handle, matrix, turns, order)
        if shape is None:
            return
        if _is_thin(shape.box):
            if not _is_white(shape.stroke or shape.fill):
                self.rules.append(shape.box)
            return
        if shape.is_upright and shape.stroke and not _is_a_check_box(shape):
            self.rules += shape.edges
        if shape.is_upright and shape.fill and shape.fill[-1] == 255 and len(shape.points) <= 5:
            self.fills.append(shape)
        self._shapes.append(shape)

    def drawings(self, words: Sequence[Word], fingerprints: Fingerprints) -> Iterator[Word]:
        """Yield a word for each group of shapes that is more than frames and shading."""
        if not self._shapes:
            return
        x, y = np.array([word.core.centre for word in words]).reshape(-1, 2).T
        shading = []
        others = []
        for shape in self._shapes:
            left, bottom, right, top = shape.box
            has_text = ((left <= x) & (x <= right) & (bottom <= y) & (y <= top)).any()
            if has_text and _is_a_frame(shape):
                shading.append(shape.box)
            else:
                others.append(shape)
        shapes = [shape for shape in others if not _is_empty_shading(shape, shading)]
        for box, group in _groups(shapes):
            if len(group) == 1 and _is_a_bullet(group[0]):
                yield Word.filling(box, BULLET)
            elif all(map(_is_a_check_box, group)) and _is_square(box, _LARGEST_CHECK_BOX):
                yield Word.filling(box, inline.UNTICKED)
            elif _is_a_crossed_box(box, group):
                yield Word.filling(box, inline.TICKED)
            else:
                yield Word.filling(box, inline.unread(inline.DIAGRAM, fingerprints.of(group)))


def leaves(
    handles: Sequence[Any], matrix: Any = _UNMOVED, depth: int = 0
) -> Iterator[tuple[Any, int, Any]]:
    """Yield each object within some, with its kind and the matrix of the groups that it is in."""
    for handle in handles:
        kind = raw.FPDFPageObj_GetType(handle)
        if kind != raw.FPDF_PAGEOBJ_FORM:
            yield handle, kind, matrix
        elif depth < _DEEPEST_NESTING:
            count = raw.FPDFFormObj_CountObjects(handle)
            members = [raw.FPDFFormObj_GetObject(handle, index) for index in range(count)]
            yield from leaves(members, _matrix(handle).multiply(matrix), depth + 1)


def picture_digest(handle: Any, page: Any) -> bytes:
    """Return a digest of a picture's pixels, whatever its place and size on the page."""
    picture = pypdfium2.PdfObject(handle, page=page, pdf=page.pdf)
    try:
        width, height = picture.get_px_size()
        if width * height <= _MOST_PIXELS_RENDERED:
            placement = picture.get_matrix()
            picture.set_matrix(pypdfium2.PdfMatrix(width, 0, 0, height, 0, 0))
            pixels = picture.get_bitmap(render=True, scale_to_original=False).to_numpy().tobytes()
            picture.set_matrix(placement)
            return hashlib.sha256(pixels).digest()
    except pypdfium2.PdfiumError:
        pass  # a picture that cannot be decoded is still known by its data
    return hashlib.sha256(bytes(picture.get_data())).digest()


def path_shape(handle: Any, matrix: Any, turns: int, order: int) -> Shape | None:
    """Return a path as a shape, or None if it leaves no mark."""
    fill_mode, is_stroked = ctypes.c_int(), ctypes.c_int()
    raw.FPDFPath_GetDrawMode(handle, fill_mode, is_stroked)
    count = raw.FPDFPath_CountSegments(handle)
    if count < 2 or not (fill_mode.value or is_stroked.value):
        return None
    matrix = _matrix(handle).multiply(matrix).rotate(90 * turns)
    x, y = ctypes.c_float(), ctypes.c_float()
    points = []
    steps = bytearray()
    for index in range(count):
        segment = raw.FPDFPath_GetPathSegment(handle, index)
        raw.FPDFPathSegment_GetPoint(segment, x, y)
        points.append(matrix.on_point(x.value, y.value))
        steps.append(raw.FPDFPathSegment_GetType(segment) % 256)
    xs, ys = zip(*points, strict=True)
    fill = _colour(raw.FPDFPageObj_GetFillColor, handle) if fill_mode.value else ()
    stroke = _colour(raw.FPDFPageObj_GetStrokeColor, handle) if is_stroked.value else ()
    return Shape(Box(min(xs), min(ys), max(xs), max(ys)), points, bytes(steps), fill, stroke, order)


def _matrix(handle: Any) -> Any:
    matrix = raw.FS_MATRIX()
    raw.FPDFPageObj_GetMatrix(handle, matrix)
    return pypdfium2.PdfMatrix.from_raw(matrix)


def bounds(handle: Any, matrix: Any) -> Box:
    sides = [ctypes.c_float() for _ in range(4)]
    raw.FPDFPageObj_GetBounds(handle, *sides)
    return Box(*matrix.on_rect(*(side.value for side in sides)))


def _colour(getter: Any, handle: Any) -> tuple[int, ...]:
    channels = [ctypes.c_uint() for _ in range(4)]
    getter(handle, *channels)
    return tuple(channel.value for channel in channels)


def _is_white(colour: tuple[int, ...]) -> bool:
    return min(colour[:3]) >= _LEAST_WHITE


def _is_thin(box: Box) -> bool:
    return min(box.width, box.height) <= _THICKEST_RULE


def _is_square(box: Box, largest: float) -> bool:
    return box.width <= largest and abs(box.width - box.height) < 1


def _is_a_bullet(shape: Shape) -> bool:
    is_round = not any(edge.width or edge.height for edge in shape.edges)
    return _is_square(shape.box, _LARGEST_BULLET) and (is_round or shape.is_upright)


def _is_a_check_box(shape: Shape) -> bool:
    is_hollow = bool(shape.stroke) and (not shape.fill or _is_white(shape.fill))
    return is_hollow and shape.is_upright and _is_square(shape.box, _LARGEST_CHECK_BOX)


def _is_a_crossed_box(box: Box, shapes: Sequence[Shape]) -> bool:
    marks = [shape for shape in shapes if not _is_a_check_box(shape)]
    strokes = [edge for shape in marks for edge in shape.edges]
    is_a_cross = len(strokes) == 2 and all(edge.width > box.width / 2 for edge in strokes)
    is_a_cross = is_a_cross and abs(strokes[0].centre[0] - strokes[1].centre[0]) < 1
    return is_a_cross and len(marks) < len(shapes) and _is_square(box, _LARGEST_CHECK_BOX)


def _is_a_frame(shape: Shape) -> bool:
    """Return whether a shape is a rectangle, with sharp or round corners."""
    sides = [edge for edge in shape.edges if max(edge.width, edge.height) > _THICKEST_RULE]
    return bool(sides) and all(map(_is_thin, sides)) and not _is_a_check_box(shape)


def _is_empty_shading(shape: Shape, shading: Sequence[Box]) -> bool:
    """Return whether a shape without text is a blank frame, or shades an empty cell or line."""
    if not shape.is_upright or _is_a_check_box(shape):
        return False
    if not shape.fill or _is_white(shape.fill):
        return True
    box = shape.box
    return any(
        abs(box.left - other.left) + abs(box.right - other.right) < 2
        or abs(box.bottom - other.bottom) + abs(box.top - other.top) < 2
        for other in shading
    )


def _groups(shapes: Sequence[Shape]) -> list[tuple[Box, list[Shape]]]:
    """Return the shapes that lie near each other, with the box around them."""
    groups: list[tuple[Box, list[Shape]]] = []
    for shape in shapes:
        near = [group for group in groups if group[0].touches(shape.box, _REACH)]
        groups = [group for group in groups if not group[0].touches(shape.box, _REACH)]
        members = near[0][1] if near else []
        for _, more in near[1:]:
            members += more
        members.append(shape)
        groups.append((Box.around([shape.box, *(box for box, _ in near)]), members))
    return groups
