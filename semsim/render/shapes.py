"""Paints a picture as SVG: how a word, an arc and a link look."""

import math
from typing import Any

from semsim.pipeline.alignment.graph_edit import ADDED, DROPPED, RELABELLED
from semsim.render.drawing import (
    SMALL_SIZE,
    WORD_SIZE,
    Arrow,
    Box,
    Caption,
    Curve,
    Drawing,
    Picture,
    Point,
    State,
)
from semsim.render.svg import BLUE, ORANGE, document, element, escape, label, plate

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
_SIGNS = {"+": "m-3 0h6m-3 -3v6", "-": "m-3 0h6"}
_EDITED = {"stroke": ORANGE, "stroke_opacity": 1, "stroke_width": 2.2}
_FATES: dict[str, dict[str, Any]] = {
    RELABELLED: _EDITED,
    DROPPED: _EDITED | {"stroke_dasharray": "5 3"},
    ADDED: _EDITED | {"stroke": BLUE, "stroke_dasharray": "5 3"},
}
_BEND = 6


def paint(picture: Picture, description: str) -> str:
    groups, bottom = [], 0.0
    for drawing in picture:
        moved = f"translate(0 {bottom:.0f})"
        groups.append(element("g", _painted(drawing), class_=drawing.role, transform=moved))
        bottom += drawing.height
    return document("".join(groups), max(own.width for own in picture), bottom, description)


def _painted(drawing: Drawing) -> str:
    """Lines first, so that labels lie on top."""
    layers = [
        [_link(curve, drawing.weight_name) for curve in drawing.curves],
        map(_arc, drawing.arrows),
        map(_weight, drawing.curves),
        map(_arc_label, drawing.arrows),
        map(_caption, drawing.captions),
        map(_word, drawing.boxes),
    ]
    return "".join(markup for layer in layers for markup in layer)


def _word(own: Box) -> str:
    if not own.words:
        return box(own)
    flags = {"collapsed": own.look.collapsed, "changed": own.look.changed, "phrase": own.is_phrase}
    return element(
        "g",
        box(own),
        class_=" ".join(["word", own.look.state, *(name for name in flags if flags[name])]),
        data_word=own.words[0],
        data_holds=" ".join(own.words) if own.is_phrase else None,
        aria_label=own.spoken,
    )


def box(own: Box) -> str:
    look, (x, y) = own.look, own.centre
    left, top, style = x - own.width / 2, y - own.height / 2, dict(_BOXES[look.state])
    if look.effect is not None:
        shade = BLUE if look.effect >= 0 else ORANGE
        style |= {"fill": shade, "fill_opacity": 0.5 * abs(look.effect)}
    if look.changed:
        style |= {"stroke": ORANGE, "stroke_opacity": 1, "stroke_width": 3 * own.scale}
    bounds = {"x": left, "y": top, "width": own.width, "height": own.height}
    drawn = element("rect", class_="box", **bounds, rx=6 * own.scale, **style)
    slant = "italic" if look.collapsed else None
    opacity = 0.68 if look.state == "plain" else None
    for line, baseline in zip(own.lines, own.baselines(), strict=True):
        drawn += label(line, x, baseline, WORD_SIZE * own.scale, font_style=slant, opacity=opacity)
    if look.sign:
        path = f"M{_at((left + own.width - 6, top + 5.5))}{_SIGNS[look.sign]}"
        drawn += element("path", d=path, stroke="currentColor", stroke_width=1.2)
    return drawn


def _at(point: Point) -> str:
    return "{:.1f} {:.1f}".format(*point)


def _link(curve: Curve, weight_name: str) -> str:
    line = element(
        "path",
        d="M{}C{} {} {}".format(*map(_at, curve.points)),
        fill="none",
        stroke=ORANGE if curve.is_dashed else BLUE,
        stroke_width=curve.thickness,
        stroke_opacity=curve.opacity,
        stroke_dasharray="7 5" if curve.is_dashed else None,
    )
    if not curve.ends:
        return line
    title = element("title", f"{curve.kind}, {weight_name} {curve.weight:.2f}")
    return element("g", title + line, class_=f"link {curve.kind}", data_words=" ".join(curve.ends))


def _weight(curve: Curve) -> str:
    if not curve.number_at:
        return ""
    x, y = curve.number_at
    number = plate(f"{curve.weight:.2f}", x, y + 4, SMALL_SIZE)
    return element("g", number, class_="weight", data_words=" ".join(curve.ends))


def _towards(start: Point, goal: Point, distance: float) -> Point:
    share = distance / max(math.dist(start, goal), distance)
    return start[0] + share * (goal[0] - start[0]), start[1] + share * (goal[1] - start[1])


def _arc(arrow: Arrow) -> str:
    head, first, second, tip = arrow.points
    path = f"M{_at(head)}"
    for before, corner, after in ((head, first, second), (first, second, tip)):
        start, end = (_towards(corner, other, _BEND) for other in (before, after))
        path += f"L{_at(start)}Q{_at(corner)} {_at(end)}"
    x, y = _towards(tip, second, 7)
    dx, dy = (0, 3.2) if arrow.is_upright else (3.2, 0)
    triangle = f"M{_at(tip)}L{_at((x - dx, y - dy))} {_at((x + dx, y + dy))}z"
    ink = {"stroke": "currentColor", "stroke_opacity": 0.55, "stroke_width": 1.1} | _FATES.get(
        arrow.fate, {}
    )
    parts = [
        element("title", escape(arrow.label)) if arrow.label_at is None else "",
        element("path", d=f"{path}L{_at((x, y))}", fill="none", **ink),
        element("path", d=triangle, fill="currentColor", fill_opacity=0.7),
    ]
    return element(
        "g", "".join(parts), class_=f"arc {arrow.fate}".strip(), data_words=" ".join(arrow.ends)
    )


def _arc_label(arrow: Arrow) -> str:
    if arrow.label_at is None:
        return ""
    x, y = arrow.label_at
    return element(
        "g",
        plate(arrow.label, x, y + 3.5, SMALL_SIZE, opacity=0.85),
        class_="arc-label",
        data_words=" ".join(arrow.ends),
        transform=f"rotate(-90 {_at(arrow.label_at)})" if arrow.is_upright else None,
    )


def _caption(caption: Caption) -> str:
    return label(
        caption.text,
        *caption.at,
        caption.size,
        text_anchor="start" if caption.is_flush else "middle",
        font_weight=700 if caption.is_bold else None,
        opacity=0.78,
    )
