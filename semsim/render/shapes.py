"""How a word, an arc and a link look."""

from typing import Literal, NamedTuple

from semsim.core.matching import ONE_TO_MANY, Kind
from semsim.render.layout import ARC_LABEL_SIZE, WORD_SIZE, Arc, Strip
from semsim.render.svg import BLUE, ORANGE, element, label, plate
from semsim.render.typography import shorten

BOX_HEIGHT, LEVEL_HEIGHT = 30, 22

State = Literal["linked", "unlinked", "plain"]

_BOXES: dict[State, dict[str, object]] = {
    "linked": {"fill": BLUE, "fill_opacity": 0.12, "stroke": BLUE, "stroke_opacity": 0.75},
    "unlinked": {
        "fill_opacity": 0,
        "stroke": "currentColor",
        "stroke_opacity": 0.75,
        "stroke_dasharray": "2 3",
    },
    "plain": {"fill_opacity": 0},
}


class Look(NamedTuple):
    state: State
    collapsed: bool = False
    effect: float | None = None
    """What the word adds or costs, from -1 to 1."""
    changed: bool = False


def word(form: str, x: float, top: float, width: float, look: Look, scale: float = 1) -> str:
    style, sign = dict(_BOXES[look.state]), ""
    if look.effect is not None:
        shade = BLUE if look.effect >= 0 else ORANGE
        style |= {"fill": shade, "fill_opacity": 0.5 * abs(look.effect)}
        if abs(look.effect) > 0.25:  # so that colour is not the only signal
            mark = "m-3 0h6m-3 -3v6" if look.effect > 0 else "m-3 0h6"
            corner = f"M{x + width / 2 - 6:.1f} {top + 5.5:.1f}"
            sign = element("path", d=corner + mark, stroke="currentColor", stroke_width=1.2)
    if look.changed:
        style |= {"stroke": ORANGE, "stroke_opacity": 1, "stroke_width": 3 * scale}
    bounds = {"x": x - width / 2, "y": top, "width": width, "height": BOX_HEIGHT * scale}
    box = element("rect", class_="box", **bounds, rx=6 * scale, **style)
    slant = "italic" if look.collapsed else None
    opacity = 0.68 if look.state == "plain" else None
    baseline = top + 20.5 * scale
    name = label(shorten(form), x, baseline, WORD_SIZE * scale, font_style=slant, opacity=opacity)
    return box + name + sign


def colour(kind: Kind) -> str:
    return ORANGE if kind == ONE_TO_MANY else BLUE


def link(path: str, weight: float, kind: Kind) -> str:
    return element(
        "path",
        d=path,
        fill="none",
        stroke=colour(kind),
        stroke_width=0.7 + 4.8 * weight**1.5,
        stroke_opacity=0.4 + 0.5 * weight,
        stroke_dasharray="7 5" if kind == ONE_TO_MANY else None,
    )


def arcs(strip: Strip, side: str, base: float, direction: int) -> str:
    """A strip's arcs, rising from `base` if direction is -1 and hanging if 1. Labels lie on top."""
    lines, labels = [], []
    for arc in strip.arcs:
        line, name = _arc(arc, strip, base, direction)
        words = f"{side}{arc.dependency.head} {side}{arc.dependency.dependent}"
        lines.append(element("g", line, class_="arc", data_words=words))
        labels.append(element("g", name, class_="arc-label", data_words=words))
    return "".join(lines + labels)


def _arc(arc: Arc, strip: Strip, base: float, direction: int) -> tuple[str, str]:
    name = arc.dependency.label
    start, end = strip.ends(arc)
    y = base + direction * (arc.level * LEVEL_HEIGHT - 4)
    bend, turn = y - direction * 7, 7 if end > start else -7
    line = element(
        "path",
        d=f"M{start:.1f} {base}V{bend}Q{start:.1f} {y} {start + turn:.1f} {y}"
        f"H{end - turn:.1f}Q{end:.1f} {y} {end:.1f} {bend}V{base + direction * 6}",
        fill="none",
        stroke="currentColor",
        stroke_opacity=0.55,
        stroke_width=1.1,
    )
    triangle = f"M{end:.1f} {base}l-3.2 {direction * 7}h6.4z"
    tip = element("path", d=triangle, fill="currentColor", fill_opacity=0.7)
    baseline = y - 4.5 if direction < 0 else y + 12
    name_plate = plate(shorten(name), (start + end) / 2, baseline, ARC_LABEL_SIZE, opacity=0.85)
    return line + tip, name_plate
