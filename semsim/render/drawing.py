"""Backend-independent drawing primitives, which the SVG and TikZ writers paint.

Coordinates are pixels, to the right and downwards.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from semsim.core.link import ONE_TO_MANY, Link, LinkKind
from semsim.pipeline.alignment.graph_edit import ADDED, DROPPED, KEPT, RELABELLED
from semsim.render.direction import Writing
from semsim.render.statuses import CROSS, MINUS, TICK, Colour, Line, LinkStatus

WORD_SIZE = 17  # the font size of a word
SMALL_SIZE = 12  # that of an arc's label and of a link's weight
BOX_HEIGHT = 30  # of a box with one line
LINE_HEIGHT = 19  # what each further line adds
MARK_SIZE = 15  # of the mark on a link
SLANT = 55  # in degrees, of the words above a grid's columns

_LEAST_SIGNED_EFFECT = 0.25
"""A weaker effect is only shaded, and gets no plus or minus."""

ARC_SIGNS = {KEPT: "= ", RELABELLED: "* ", DROPPED: "– ", ADDED: "+ "}
"""What an arc's label opens with, where the picture shows what became of each arc."""

Point = tuple[float, float]
State = Literal["linked", "unlinked", "plain"]

MARK_STROKES: dict[str, list[list[Point]]] = {
    TICK: [[(-0.25, 0.02), (-0.07, 0.2), (0.25, -0.2)]],
    CROSS: [[(-0.2, -0.2), (0.2, 0.2)], [(-0.2, 0.2), (0.2, -0.2)]],
    MINUS: [[(-0.24, 0), (0.24, 0)]],
}
"""The marks that not every font has, as lines in a square of side 1 around its centre."""


class NodeStyle(NamedTuple):
    """How the box of a word or a phrase looks."""

    state: State
    collapsed: bool = False
    effect: float | None = None
    """What the words add or cost, from -1 to 1."""
    changed: bool = False

    @property
    def sign(self) -> str:
        """A plus or minus, so that colour is not the only signal."""
        if self.effect is None or abs(self.effect) <= _LEAST_SIGNED_EFFECT:
            return ""
        return "+" if self.effect > 0 else "-"


class Box(NamedTuple):
    """A word or a phrase."""

    lines: Sequence[str]
    centre: Point
    width: float
    height: float
    look: NodeStyle
    words: Sequence[str] = ()
    """The names of its words, such as a12. The box goes by the first."""
    spoken: str = ""
    """What a screen reader says of it."""
    is_phrase: bool = False
    scale: float = 1
    writing: Writing = Writing()

    def baselines(self) -> list[float]:
        """Return the y of each line's baseline, so that the lines are centred in the box."""
        first = self.centre[1] + 5.5 * self.scale - (len(self.lines) - 1) * LINE_HEIGHT / 2
        return [first + number * LINE_HEIGHT for number in range(len(self.lines))]


class Curve(NamedTuple):
    """A link, as a cubic Bézier curve."""

    points: Sequence[Point]
    weight: float
    kind: LinkKind
    ends: Sequence[str] = ()
    """The names of its two words."""
    number_at: Point | None = None
    """Where its weight is printed, if there is room."""
    status: LinkStatus | None = None
    """What a given link is. Such a link has no weight to show."""
    has_lane: bool = False
    """Whether it is instead three straight lines through its points, the middle one level."""

    @property
    def colour(self) -> Colour:
        return _stroke(self.kind, self.status)[0]

    @property
    def line(self) -> Line:
        return _stroke(self.kind, self.status)[1]

    @property
    def thickness(self) -> float:
        if self.status:
            return 1.4 if self.status.line == "dotted" else 2.2
        return 0.7 + 4.8 * self.weight**1.5

    @property
    def opacity(self) -> float:
        return 0.4 + 0.5 * self.weight


def _stroke(kind: LinkKind, status: LinkStatus | None) -> tuple[Colour, Line]:
    if status:
        return status.colour, status.line
    return ("orange", "dashed") if kind == ONE_TO_MANY else ("blue", "solid")


class Cell(NamedTuple):
    """A link as a square of the grid or, if it is round, the mark on a link's curve.

    It is filled where the link's line is solid, and otherwise framed by that line.
    """

    centre: Point
    size: float
    link: Link
    status: LinkStatus | None = None
    is_round: bool = False

    @property
    def colour(self) -> Colour:
        return _stroke(self.link.kind, self.status)[0]

    @property
    def line(self) -> Line:
        return _stroke(self.link.kind, self.status)[1]

    @property
    def mark(self) -> str:
        return self.status.mark if self.status else ""

    def strokes(self) -> list[list[Point]]:
        """Return the lines that draw its mark. A mark that is a character has none."""
        x, y = self.centre
        return [
            [(x + right * self.size, y + down * self.size) for right, down in stroke]
            for stroke in MARK_STROKES.get(self.mark, [])
        ]


class Lattice(NamedTuple):
    """The lines of a grid."""

    corner: Point
    """At the top left."""
    step: float
    rows: int
    columns: int

    @property
    def width(self) -> float:
        return self.columns * self.step

    @property
    def height(self) -> float:
        return self.rows * self.step

    def lines(self, every: int) -> list[tuple[Point, Point]]:
        """Return the start and end of the lines after every so many cells, and of the border."""
        left, top = self.corner
        ys = [top + row * self.step for row in [*range(0, self.rows, every), self.rows]]
        xs = [
            left + column * self.step for column in [*range(0, self.columns, every), self.columns]
        ]
        across = [((left, y), (left + self.width, y)) for y in ys]
        return across + [((x, top), (x, top + self.height)) for x in xs]


class Heading(NamedTuple):
    """The word before a row of the grid, or slanted above a column."""

    text: str
    at: Point
    """The middle of its end that is nearest to the cells."""
    size: float
    is_column: bool
    look: NodeStyle
    words: Sequence[str]
    spoken: str
    writing: Writing


class Arrow(NamedTuple):
    """A dependency: out from its head, along, and back in to its dependent."""

    points: Sequence[Point]
    label: str
    label_at: Point | None
    ends: Sequence[str]

    @property
    def fate(self) -> str:
        """What became of the arc, as its label's sign shows. It is empty without a sign."""
        for fate, sign in ARC_SIGNS.items():
            if self.label.startswith(sign):
                return fate
        return ""

    @property
    def is_upright(self) -> bool:
        return self.points[1][0] == self.points[2][0]


class Caption(NamedTuple):
    """A piece of text outside any box."""

    text: str
    at: Point
    """On its baseline: its middle or, if it is flush, its start."""
    size: float
    is_bold: bool = False
    is_flush: bool = False


@dataclass
class Drawing:
    """All the shapes of one band of words, of a grid, or of the legend."""

    width: float = 0
    height: float = 0
    boxes: list[Box] = field(default_factory=list)
    curves: list[Curve] = field(default_factory=list)
    arrows: list[Arrow] = field(default_factory=list)
    captions: list[Caption] = field(default_factory=list)
    cells: list[Cell] = field(default_factory=list)
    headings: list[Heading] = field(default_factory=list)
    lattice: Lattice | None = None
    weight_name: str = ""
    role: Literal["across", "upright", "grid", "legend"] = "across"


Picture = list[Drawing]
"""Drawings below each other: bands of words, and last the legend."""
