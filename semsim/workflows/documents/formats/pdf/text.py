"""Reads a page's text layer as pieces of words, each with its place and whether it can be seen."""

import ctypes
import math
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any, NamedTuple

import numpy as np
from pypdfium2 import raw

from semsim.workflows.documents.formats.pdf.graphics import Graphics
from semsim.workflows.documents.formats.pdf.page import Box, Word
from semsim.workflows.documents.formats.word.symbols import is_symbol_font, shown
from semsim.workflows.documents.inline import HIDDEN, STRUCK

_LEAST_CONTRAST = 8
"""In 255 steps of grey. A word with less cannot be seen."""
_MOST_PIXELS_A_SIDE = 2000
_GREATEST_TILT = 10
"""In degrees, for text that still stands in lines, such as that of a skewed scan."""
_STRIKE_HEIGHTS = (0.12, 0.5)
"""In ems above the baseline. A rule between them runs through the letters."""
_ANGLES_SAMPLED = 40

_BOLD = re.compile(rb"bold|black|heavy|demi|-medi\b|cmbx|sfbx|cmb\d", re.IGNORECASE)
_WORD = re.compile(r"[^\t\n\r \xa0\u2000-\u200a\u202f\u3000\x02\ufffe]+[\x02\ufffe]?")
_PRIVATE_USE = re.compile("[\uf000-\uf0ff]")
_CHARACTERS = str.maketrans(
    # PDFium gives one of these for a hyphen at a line's end.
    dict.fromkeys("\x02\ufffe\xad\u2010\u2011", "-")
    | {chr(code): unicodedata.normalize("NFKC", chr(code)) for code in range(0xFB00, 0xFB07)}
    # TeX's bitmap fonts name no characters, and have these at the codes of its T1 encoding.
    | {"\x1b": "ff", "\x1c": "fi", "\x1d": "fl", "\x1e": "ffi", "\x1f": "ffl"}
    | {"\x10": "“", "\x11": "”", "\x15": "–", "\x16": "—", "\x88": "•"}
)


class _Style(NamedTuple):
    """What all letters of a text object share."""

    size: float
    is_bold: bool
    angle: float
    """In degrees from the direction of the page's lines."""
    order: int
    font: str


def quarter_turns(layer: Any) -> int:
    """Return by how many right angles a page must be turned clockwise for its text to be level."""
    count = layer.count_chars()
    votes: Counter[int] = Counter()
    for index in range(0, count, count // _ANGLES_SAMPLED + 1):
        if not raw.FPDFText_IsGenerated(layer, index):
            angle = _angle(_matrix(layer, index))
            if abs((angle + 45) % 90 - 45) < _GREATEST_TILT:
                votes[round(angle / 90) % 4] += 1
    return max(votes, key=votes.__getitem__, default=0)


def _matrix(layer: Any, index: int) -> Any:
    matrix = raw.FS_MATRIX()
    raw.FPDFText_GetMatrix(layer, index, matrix)
    return matrix


def _angle(matrix: Any) -> float:
    return math.degrees(math.atan2(matrix.b, matrix.a))


def greys(page: Any, frame: Box, turns: int) -> np.ndarray:
    """Return the page as it looks, without its annotations."""
    scale = min(1, _MOST_PIXELS_A_SIDE / max(frame.width, frame.height))
    rotation = (90 * turns - page.get_rotation()) % 360
    bitmap = page.render(scale, rotation, grayscale=True, draw_annots=False, may_draw_forms=False)
    return bitmap.to_numpy().reshape(bitmap.height, bitmap.width, -1)[:, :, 0].copy()


class TextLayer:
    """The text of one page.

    Whether a word is hidden is looked up in a picture of the page, so that it does not matter how
    it was hidden: by its colour, a box on top of it, a clipping path or a layer.
    """

    def __init__(
        self,
        layer: Any,
        turns: int,
        frame: Box,
        pixels: np.ndarray,
        graphics: Graphics,
        struck: Sequence[Box],
    ) -> None:
        self.pieces: list[Word] = []
        self.watermarks: list[str] = []
        """The text that runs across the page at a slant."""
        self._layer = layer.raw
        self._turns = turns
        self._frame = frame
        self._pixels = pixels
        self._graphics = graphics
        self._struck = struck
        self._level_rules = [rule for rule in graphics.rules if rule.width > rule.height]
        self._marks = np.array([*struck, *self._level_rules]).reshape(-1, 4)
        self._styles: dict[int, _Style] = {}
        codes = (raw.FPDFText_GetUnicode(layer.raw, index) for index in range(layer.count_chars()))
        self._text = "".join(chr(code) if 0 < code < 0x110000 else "\ufffd" for code in codes)
        spans = (word.span() for word in _WORD.finditer(self._text))
        for angle, run in groupby(spans, key=lambda span: self._slant(span[0])):
            if angle == 0:
                for start, end in run:
                    self.pieces += self._pieces(start, end)
            else:
                self._add_slanted(list(run), angle)

    def _slant(self, index: int) -> int:
        angle = self._style(index).angle
        return round(angle) if abs(angle) > _GREATEST_TILT else 0

    def _add_slanted(self, spans: list[tuple[int, int]], angle: int) -> None:
        start, end = spans[0][0], spans[-1][1]
        # PDFium starts a new line at each letter that is placed by itself.
        is_letter_by_letter = all(last - first == 1 for first, last in spans)
        text = self._characters(start, end).replace("\r\n", "" if is_letter_by_letter else " ")
        if angle % 90:
            self.watermarks.append(text)
        else:
            box = Box.around([self._box(start), self._box(end - 1)])
            size = self._style(start).size
            self.pieces.append(Word(text, box.left, box.right, box.top - size, size))

    def _characters(self, start: int, end: int) -> str:
        text = self._text[start:end].translate(_CHARACTERS)
        if text.isascii():
            return text
        return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")

    def _pieces(self, start: int, end: int) -> Iterator[Word]:
        """Yield a word whole, or in pieces if its letters differ in style or in what marks them."""
        word = self._piece(start, end)
        style = self._style(start)
        if self._style(end - 1) is style and not self._may_be_marked(word, style):
            if self._is_invisible(word):
                word.voiding = HIDDEN
            yield word
            return
        position = start
        for (voiding, *_), letters in groupby(range(start, end), key=self._look):
            stop = position + len(list(letters))
            piece = self._piece(position, stop)
            piece.is_attached = position > start
            piece.voiding = HIDDEN if self._is_invisible(piece) else voiding
            yield piece
            position = stop

    def _piece(self, start: int, end: int) -> Word:
        style = self._style(start)
        first, last = self._box(start), self._box(end - 1)
        x, y = ctypes.c_double(), ctypes.c_double()
        raw.FPDFText_GetCharOrigin(self._layer, start, x, y)
        baseline = Box(x.value, y.value, x.value, y.value).turned(self._turns).bottom
        left, right = min(first.left, last.left), max(first.right, last.right)
        word = Word(self._characters(start, end), left, right, baseline, style.size, style.is_bold)
        word.order = style.order
        if not word.text.isascii() and is_symbol_font(style.font):
            word.text = _PRIVATE_USE.sub(lambda sign: shown(sign[0], style.font), word.text)
        if start and self._text[start - 1].isspace():
            word.follows_a_space = not raw.FPDFText_IsGenerated(self._layer, start - 1)
        return word

    def _box(self, index: int) -> Box:
        rect = raw.FS_RECTF()
        raw.FPDFText_GetLooseCharBox(self._layer, index, rect)
        return Box(rect.left, rect.bottom, rect.right, rect.top).turned(self._turns)

    def _style(self, index: int) -> _Style:
        handle = raw.FPDFText_GetTextObject(self._layer, index)
        address = ctypes.addressof(handle.contents) if handle else 0
        if address not in self._styles:
            matrix = _matrix(self._layer, index)
            scale = math.hypot(matrix.c, matrix.d)
            name = ctypes.create_string_buffer(128)
            raw.FPDFText_GetFontInfo(self._layer, index, name, len(name), None)
            self._styles[address] = _Style(
                size=abs(raw.FPDFText_GetFontSize(self._layer, index)) * scale,
                is_bold=bool(_BOLD.search(name.value)),
                angle=(_angle(matrix) - 90 * self._turns + 180) % 360 - 180,
                order=self._graphics.text_order.get(address, 0),
                font=re.sub(r"^\w{6}\+|-Regular$", "", name.value.decode(errors="replace")),
            )
        return self._styles[address]

    def _may_be_marked(self, word: Word, style: _Style) -> bool:
        core = word.core
        if len(self._marks):
            left, bottom, right, top = self._marks.T
            is_level = (bottom <= core.top) & (top >= core.bottom)
            if (is_level & (left <= core.right) & (right >= core.left)).any():
                return True
        fills = self._graphics.fills
        return any(fill.order > style.order and fill.box.touches(core) for fill in fills)

    def _look(self, index: int) -> tuple[str, float, int]:
        """Return whether a letter is covered or struck, its size and its height on the page."""
        letter = self._piece(index, index + 1)
        return self._voiding(letter, self._style(index)), letter.size, round(letter.baseline)

    def _voiding(self, letter: Word, style: _Style) -> str:
        if not self._may_be_marked(letter, style):
            return ""
        x, y = letter.core.centre
        if any(fill.order > style.order and fill.box.holds(x, y) for fill in self._graphics.fills):
            return HIDDEN
        lowest, highest = (letter.baseline + ems * letter.size for ems in _STRIKE_HEIGHTS)
        is_crossed = any(
            rule.left <= x <= rule.right and lowest <= rule.centre[1] <= highest
            for rule in self._level_rules
        )
        return STRUCK if is_crossed or any(box.holds(x, y) for box in self._struck) else ""

    def _is_invisible(self, word: Word) -> bool:
        left, bottom, right, top = word.core
        if not any(map(str.isalnum, word.text)):  # a sign may lie above or below the letters
            bottom -= 0.3 * word.size
            top += 0.3 * word.size
        elif len(word.text) > 1:  # keep clear of its neighbours and of an underline
            left += 0.15 * word.size
            right -= 0.15 * word.size
            bottom += 0.1 * word.size
        scale = len(self._pixels) / self._frame.height
        rows = _pixels_between((self._frame.top - top) * scale, (self._frame.top - bottom) * scale)
        start = self._frame.left
        columns = _pixels_between((left - start) * scale, (right - start) * scale)
        patch = self._pixels[rows, columns]
        return not patch.size or int(patch.max()) - int(patch.min()) < _LEAST_CONTRAST


def _pixels_between(start: float, end: float) -> slice:
    return slice(max(math.floor(start), 0), max(math.ceil(end), 0))
