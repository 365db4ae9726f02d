"""What stands on a PDF's page, and where. Heights count from the foot of the page."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from semsim.workflows.documents.inline import without_unread

_SMALLEST_SIZE = 0.1
"""Distances are divided by a word's size, and a file may give it as 0."""


class Box(NamedTuple):
    """A rectangle on a page."""

    left: float
    bottom: float
    right: float
    top: float

    @classmethod
    def around(cls, boxes: Iterable["Box"]) -> "Box":
        lefts, bottoms, rights, tops = zip(*boxes, strict=True)
        return cls(min(lefts), min(bottoms), max(rights), max(tops))

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.top - self.bottom

    @property
    def centre(self) -> tuple[float, float]:
        return (self.left + self.right) / 2, (self.bottom + self.top) / 2

    def holds(self, x: float, y: float) -> bool:
        return self.left <= x <= self.right and self.bottom <= y <= self.top

    def touches(self, other: "Box", reach: float = 0) -> bool:
        return (
            self.left - reach <= other.right
            and other.left - reach <= self.right
            and self.bottom - reach <= other.top
            and other.bottom - reach <= self.top
        )

    def turned(self, turns: int) -> "Box":
        """Return where it is when the page is turned clockwise by so many right angles."""
        box = self
        for _ in range(turns):
            box = Box(box.bottom, -box.right, box.top, -box.left)
        return box


@dataclass(slots=True)
class Word:
    """A word, a piece of one, or whatever stands in a line like one, such as a form's field."""

    text: str
    left: float
    right: float
    baseline: float
    size: float
    is_bold: bool = False
    is_attached: bool = False
    """Whether it goes on from the piece before it, with no space."""
    follows_a_space: bool = False
    """Whether a space was typed before it, and not only a gap left."""
    order: int = 0
    """When it is drawn. Words that are drawn at once have the same number."""
    voiding: str = ""
    """`HIDDEN` or `STRUCK`, until that is noted in the text."""
    superscript: str = ""
    """The part of it that is raised, which may refer to a footnote."""
    link: str = ""

    def __post_init__(self) -> None:
        self.size = max(self.size, _SMALLEST_SIZE)

    @classmethod
    def filling(cls, box: Box, text: str) -> "Word":
        return cls(text.strip(), box.left, box.right, box.bottom, box.height)

    @property
    def core(self) -> Box:
        """The space that its lower-case letters take, which no other line reaches into."""
        return Box(self.left, self.baseline, self.right, self.baseline + self.size / 2)


class Cell(NamedTuple):
    """A place in a table that is drawn with rules."""

    top: float
    column: int
    columns: int
    open_columns: tuple[int, ...] = ()
    """Those of its row that no rule parts from the row above."""


class Line:
    """Words that stand side by side, with no wide gap between them."""

    def __init__(self, words: list[Word], page: int, cell: Cell | None = None) -> None:
        self.words = words
        self.page = page
        self.cell = cell
        self.left = min(word.left for word in words)
        self.right = max(word.right for word in words)
        self.size = usual_size(words)
        self.baseline = min(words, key=lambda word: abs(word.size - self.size)).baseline
        self.is_bold = all(word.is_bold for word in words if any(map(str.isalpha, word.text)))

    @property
    def text(self) -> str:
        return " ".join(word.text for word in self.words)

    @property
    def is_an_object(self) -> bool:
        return self.words[0].text.startswith("⟦") and not without_unread(self.text)

    def is_level_with(self, other: "Line") -> bool:
        return abs(self.baseline - other.baseline) < min(self.size, other.size) / 2

    def overlap(self, other: "Line") -> float:
        """Return how much width it shares with another line, or else minus the gap between them."""
        return min(self.right, other.right) - max(self.left, other.left)


@dataclass
class Page:
    """A page's lines, in the order in which they are read."""

    frame: Box
    lines: list[Line]
    rules: list[Box] = field(default_factory=list)
    watermarks: list[str] = field(default_factory=list)
    comments: list[str] = field(default_factory=list)
    scan: str = ""
    """The word that stands for the page, if it is a picture."""


def usual_size(words: Iterable[Word]) -> float:
    """Return the size of the font that most letters have."""
    letters: Counter[float] = Counter()
    for word in words:
        letters[round(word.size, 1)] += 1 if word.text.startswith("⟦") else 2 * len(word.text)
    return max(letters, key=lambda size: (letters[size], size), default=0.0)
