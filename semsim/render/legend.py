"""The key under the picture."""

from collections.abc import Sequence
from typing import NamedTuple

from semsim.core.matching import ONE_TO_MANY, ONE_TO_ONE
from semsim.render import shapes
from semsim.render.shapes import Look
from semsim.render.svg import element, label
from semsim.render.typography import text_width

_SIZE, _SAMPLE_WIDTH, _LINE_HEIGHT = 13, 36, 24


class Entry(NamedTuple):
    sample: str
    """Drawn between x = 0 and 32, about y = 0."""
    meaning: str


ONE_TO_ONE_LINK = Entry(shapes.link("M0 0h32", 0.8, ONE_TO_ONE), "one-to-one link")
ONE_TO_MANY_LINK = Entry(shapes.link("M0 0h32", 0.65, ONE_TO_MANY), "one-to-many link")
WEIGHT = Entry(
    shapes.link("M0 -5h32", 0.15, ONE_TO_ONE) + shapes.link("M0 4h32", 1, ONE_TO_ONE),
    "wider is more similar",
)
UNLINKED = Entry(shapes.word("word", 15, -10, 36, Look("unlinked"), 0.68), "unlinked")
COLLAPSED = Entry(shapes.word("of", 22, -12, 20, Look("plain", True), 0.8), "collapsed into an arc")
ADDS = Entry(shapes.word("", 16, -10, 32, Look("plain", effect=0.8), 0.68), "adds to the score")
COSTS = Entry(shapes.word("", 16, -10, 32, Look("plain", effect=-0.8), 0.68), "costs")
CHANGED = Entry(shapes.word("", 16, -10, 30, Look("plain", changed=True), 0.68), "part of a change")


def draw(entries: Sequence[Entry], left: float, top: float, width: float) -> tuple[str, float]:
    """The entries in as many lines as the width demands, and the y below them."""
    x, y, drawn = 0.0, top + _LINE_HEIGHT / 2, []
    for sample, meaning in entries:
        length = _SAMPLE_WIDTH + 4 + text_width(meaning, _SIZE)
        if x and x + length > width:
            x, y = 0, y + _LINE_HEIGHT
        text = label(meaning, _SAMPLE_WIDTH + 4, 4.5, _SIZE, text_anchor="start", opacity=0.8)
        drawn.append(element("g", sample + text, transform=f"translate({left + x:.0f} {y:.0f})"))
        x += length + 14
    return element("g", "".join(drawn), class_="legend"), y + _LINE_HEIGHT / 2
