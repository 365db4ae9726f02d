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
"""A plus and a minus, as paths from their centre."""
_ARC: dict[str, object] = {"stroke": "currentColor", "stroke_opacity": 0.55, "stroke_width": 1.1}
_EDITED = {"stroke": ORANGE, "stroke_opacity": 1, "stroke_width": 2.2}
_FATES: dict[str, dict[str, Any]] = {
    RELABELLED: _EDITED,
    DROPPED: _EDITED | {"stroke_dasharray": "5 3"},
    ADDED: _EDITED | {"stroke": BLUE, "stroke_dasharray": "5 3"},
}
_CORNER_RADIUS = 6  # of a box and of an arc
_ARROWHEAD_LENGTH = 7
_ARROWHEAD_HALF_WIDTH = 3.2


def paint(picture: Picture, description: str) -> str:
    """Return an SVG document with the drawings below each other."""
    groups = []
    bottom = 0.0
    for drawing in picture:
        moved = f"translate(0 {bottom:.0f})"
        groups.append(element("g", _painted(drawing), class_=drawing.role, transform=moved))
        bottom += drawing.height
    width = max(drawing.width for drawing in picture)
    return document("".join(groups), width, bottom, description)


def _painted(drawing: Drawing) -> str:
    """Return a drawing's elements. Lines come first, so that labels lie on top."""
    layers = [
        [_link(curve, drawing.weight_name) for curve in drawing.curves],
        map(_arc, drawing.arrows),
        map(_weight, drawing.curves),
        map(_arc_label, drawing.arrows),
        map(_caption, drawing.captions),
        map(_word, drawing.boxes),
    ]
    return "".join(markup for layer in layers for markup in layer)


def _word(box: Box) -> str:
    """Return a box in a group, by whose classes and data the page's script knows it."""
    if not box.words:  # a sample in the legend
        return paint_box(box)
    classes = ["word", box.look.state]
    if box.look.collapsed:
        classes.append("collapsed")
    if box.look.changed:
        classes.append("changed")
    if box.is_phrase:
        classes.append("phrase")
    return element(
        "g",
        paint_box(box),
        class_=" ".join(classes),
        data_word=box.words[0],
        data_holds=" ".join(box.words) if box.is_phrase else None,
        aria_label=box.spoken,
    )


def paint_box(box: Box) -> str:
    """Return a box's rectangle, its lines of text, and its plus or minus."""
    look = box.look
    x, y = box.centre
    left, top = x - box.width / 2, y - box.height / 2

    style = dict(_BOXES[look.state])
    if look.effect is not None:
        shade = BLUE if look.effect >= 0 else ORANGE
        style |= {"fill": shade, "fill_opacity": 0.5 * abs(look.effect)}
    if look.changed:
        style |= {"stroke": ORANGE, "stroke_opacity": 1, "stroke_width": 3 * box.scale}
    bounds = {"x": left, "y": top, "width": box.width, "height": box.height}
    markup = element("rect", class_="box", **bounds, rx=_CORNER_RADIUS * box.scale, **style)

    slant = "italic" if look.collapsed else None
    opacity = 0.68 if look.state == "plain" else None
    for line, baseline in zip(box.lines, box.baselines(), strict=True):
        markup += label(line, x, baseline, WORD_SIZE * box.scale, font_style=slant, opacity=opacity)
    if look.sign:
        path = f"M{_at((left + box.width - 6, top + 5.5))}{_SIGNS[look.sign]}"
        markup += element("path", d=path, stroke="currentColor", stroke_width=1.2)
    return markup


def _at(point: Point) -> str:
    return "{:.1f} {:.1f}".format(*point)


def _link(curve: Curve, weight_name: str) -> str:
    """Return the curve of a link between two words, with its weight as a tooltip."""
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
    """Return the point at a distance from the start on the way to the goal, and not beyond it."""
    share = distance / max(math.dist(start, goal), distance)
    return start[0] + share * (goal[0] - start[0]), start[1] + share * (goal[1] - start[1])


def _arc(arrow: Arrow) -> str:
    """Return a dependency's arrow. One that has no room for its label gets it as a tooltip."""
    head, first_corner, second_corner, tip = arrow.points
    x, y = _towards(tip, second_corner, _ARROWHEAD_LENGTH)
    line = (
        f"M{_at(head)}"
        + _rounded_corner(head, first_corner, second_corner)
        + _rounded_corner(first_corner, second_corner, tip)
        + f"L{_at((x, y))}"
    )
    if arrow.is_upright:
        barbs = (x, y - _ARROWHEAD_HALF_WIDTH), (x, y + _ARROWHEAD_HALF_WIDTH)
    else:
        barbs = (x - _ARROWHEAD_HALF_WIDTH, y), (x + _ARROWHEAD_HALF_WIDTH, y)
    arrowhead = f"M{_at(tip)}L{_at(barbs[0])} {_at(barbs[1])}z"

    ink = _ARC | _FATES.get(arrow.fate, {})
    markup = element("title", escape(arrow.label)) if arrow.label_at is None else ""
    markup += element("path", d=line, fill="none", **ink)
    markup += element("path", d=arrowhead, fill="currentColor", fill_opacity=0.7)
    return element("g", markup, class_=f"arc {arrow.fate}".strip(), data_words=" ".join(arrow.ends))


def _rounded_corner(before: Point, corner: Point, after: Point) -> str:
    """Return the path commands that lead up to a corner and round it."""
    start = _towards(corner, before, _CORNER_RADIUS)
    end = _towards(corner, after, _CORNER_RADIUS)
    return f"L{_at(start)}Q{_at(corner)} {_at(end)}"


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
