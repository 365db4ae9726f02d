"""Backend-independent drawing primitives, which the SVG and TikZ writers paint.

Coordinates are pixels, to the right and downwards.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from semsim.core.link import ONE_TO_MANY, LinkKind
from semsim.pipeline.alignment.graph_edit import ADDED, DROPPED, KEPT, RELABELLED

WORD_SIZE = 17  # the font size of a word
SMALL_SIZE = 12  # that of an arc's label and of a link's weight
BOX_HEIGHT = 30  # of a box with one line
LINE_HEIGHT = 19  # what each further line adds

_LEAST_SIGNED_EFFECT = 0.25
"""A weaker effect is only shaded, and gets no plus or minus."""

ARC_SIGNS = {KEPT: "= ", RELABELLED: "* ", DROPPED: "– ", ADDED: "+ "}
"""What an arc's label opens with, where the picture shows what became of each arc."""

Point = tuple[float, float]
State = Literal["linked", "unlinked", "plain"]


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

    @property
    def is_dashed(self) -> bool:
        return self.kind == ONE_TO_MANY

    @property
    def thickness(self) -> float:
        return 0.7 + 4.8 * self.weight**1.5

    @property
    def opacity(self) -> float:
        return 0.4 + 0.5 * self.weight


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
    """All the shapes of one band of words, or of the legend."""

    width: float = 0
    height: float = 0
    boxes: list[Box] = field(default_factory=list)
    curves: list[Curve] = field(default_factory=list)
    arrows: list[Arrow] = field(default_factory=list)
    captions: list[Caption] = field(default_factory=list)
    weight_name: str = ""
    role: Literal["across", "upright", "legend"] = "across"


Picture = list[Drawing]
"""Drawings below each other: bands of words, and last the legend."""
