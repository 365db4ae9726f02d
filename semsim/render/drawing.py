"""Backend-independent drawing primitives, which the SVG and TikZ writers paint.

Coordinates are pixels, to the right and downwards.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from semsim.core.link import ONE_TO_MANY, Kind
from semsim.pipeline.alignment.graph_edit import ADDED, DROPPED, KEPT, RELABELLED

WORD_SIZE, SMALL_SIZE = 17, 12
BOX_HEIGHT, LINE_HEIGHT = 30, 19

ARC_SIGNS = {KEPT: "= ", RELABELLED: "* ", DROPPED: "– ", ADDED: "+ "}

Point = tuple[float, float]
State = Literal["linked", "unlinked", "plain"]


class NodeStyle(NamedTuple):
    state: State
    collapsed: bool = False
    effect: float | None = None
    """What the words add or cost, from -1 to 1."""
    changed: bool = False

    @property
    def sign(self) -> str:
        """A plus or minus, so that colour is not the only signal."""
        if self.effect is None or abs(self.effect) <= 0.25:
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
    """Their names. The box goes by the first."""
    spoken: str = ""
    is_phrase: bool = False
    scale: float = 1

    def baselines(self) -> list[float]:
        first = self.centre[1] + 5.5 * self.scale - (len(self.lines) - 1) * LINE_HEIGHT / 2
        return [first + number * LINE_HEIGHT for number in range(len(self.lines))]


class Curve(NamedTuple):
    """A link, as a cubic Bézier curve."""

    points: Sequence[Point]
    weight: float
    kind: Kind
    ends: Sequence[str] = ()
    number_at: Point | None = None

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
        """Where arc edits are marked, which its label's sign then shows."""
        return next((fate for fate, sign in ARC_SIGNS.items() if self.label.startswith(sign)), "")

    @property
    def is_upright(self) -> bool:
        return self.points[1][0] == self.points[2][0]


class Caption(NamedTuple):
    text: str
    at: Point
    """On its baseline: its middle or, if it is flush, its start."""
    size: float
    is_bold: bool = False
    is_flush: bool = False


@dataclass
class Drawing:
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
