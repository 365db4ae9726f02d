"""Paints a picture as SVG: how a word, an arc and a link look."""

import math
from typing import Any

from semsim.core.link import Link
from semsim.pipeline.alignment.graph_edit import ADDED, DROPPED, RELABELLED
from semsim.render.direction import Writing
from semsim.render.drawing import (
    SLANT,
    SMALL_SIZE,
    WORD_SIZE,
    Arrow,
    Box,
    Caption,
    Cell,
    Curve,
    Drawing,
    Heading,
    Lattice,
    Picture,
    Point,
    State,
)
from semsim.render.statuses import Colour, Line, LinkStatus
from semsim.render.svg import (
    BLUE,
    GREY,
    ORANGE,
    PAPER,
    RED,
    document,
    element,
    escape,
    label,
    plate,
)

_COLOURS: dict[Colour, str] = {"blue": BLUE, "orange": ORANGE, "red": RED, "grey": GREY}
_DASHES: dict[Line, str] = {"dashed": "7 5", "dash-dotted": "11 3 2 3", "dotted": "1.5 3.5"}
_CELL_DASHES: dict[Line, str] = {"dashed": "4 2.5", "dotted": "1.5 2.5"}
"""A cell's frame is too short for dashes with dots, which it draws unbroken."""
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
        [_lattice(drawing.lattice)] if drawing.lattice else [],
        [_link(curve, drawing.weight_name) for curve in drawing.curves],
        map(_arc, drawing.arrows),
        map(_weight, drawing.curves),
        [_cell(cell, drawing) for cell in drawing.cells],
        map(_arc_label, drawing.arrows),
        map(_caption, drawing.captions),
        map(_word, drawing.boxes),
        [_headings(drawing, drawing.lattice)] if drawing.lattice else [],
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
        **_named(box.words[0]),
        data_holds=" ".join(box.words) if box.is_phrase else None,
        aria_label=box.spoken,
    )


def _named(word: str) -> dict[str, str]:
    """Return the attributes by which scripts know a word such as a12."""
    return {"data_word": word, "data_side": word[0], "data_position": word[1:]}


def _written(writing: Writing) -> dict[str, str | None]:
    return {
        "lang": writing.language or None,
        "direction": "rtl" if writing.is_right_to_left else None,
    }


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
        markup += label(
            line,
            x,
            baseline,
            WORD_SIZE * box.scale,
            font_style=slant,
            opacity=opacity,
            **_written(box.writing),
        )
    if look.sign:
        path = f"M{_at((left + box.width - 6, top + 5.5))}{_SIGNS[look.sign]}"
        markup += element("path", d=path, stroke="currentColor", stroke_width=1.2)
    return markup


def _at(point: Point) -> str:
    return "{:.1f} {:.1f}".format(*point)


def _link(curve: Curve, weight_name: str) -> str:
    """Return the curve of a link between two words, with its weight as a tooltip."""
    start, first, second, end = curve.points
    path = f"C{_at(first)} {_at(second)} {_at(end)}"
    if curve.has_lane:
        path = _rounded_corner(start, first, second) + _rounded_corner(first, second, end)
        path += f"L{_at(end)}"
    line = element(
        "path",
        d=f"M{_at(start)}{path}",
        fill="none",
        stroke=_COLOURS[curve.colour],
        stroke_width=curve.thickness,
        stroke_opacity=curve.opacity,
        stroke_dasharray=_DASHES.get(curve.line),
    )
    if not curve.ends:
        return line
    a, b = (int(name[1:]) for name in curve.ends)
    link = Link(a, b, curve.weight, curve.kind)
    return _about_link("link", line, link, curve.status, weight_name)


def _about_link(
    role: str, markup: str, link: Link, status: LinkStatus | None, weight_name: str
) -> str:
    """Return the shapes of a link in a group with its tooltip, its class and its two positions."""
    told = status.meaning if status else f"{link.kind}, {weight_name} {link.weight:.2f}"
    return element(
        "g",
        element("title", escape(told)) + markup,
        class_=f"{role} {status.name if status else link.kind}",
        data_words=f"a{link.a} b{link.b}",
        data_a=link.a,
        data_b=link.b,
    )


def _cell(cell: Cell, drawing: Drawing) -> str:
    """Return a link's square in the grid, or the mark on its curve."""
    x, y = cell.centre
    colour = _COLOURS[cell.colour]
    is_filled = cell.line == "solid"
    size = cell.size - 1.5  # the frame adds to it
    bounds = {"x": x - size / 2, "y": y - size / 2, "width": size, "height": size}
    bounds["rx"] = size / 2 if cell.is_round else 2.5
    markup = element("rect", class_="paper", **bounds, fill=PAPER) if cell.is_round else ""
    markup += element(
        "rect",
        **bounds,
        fill=colour,
        fill_opacity=None if is_filled else 0.16,
        stroke=colour,
        stroke_width=1.5,
        stroke_dasharray=None if cell.is_round else _CELL_DASHES.get(cell.line),
    )
    ink = "#fff" if is_filled else "currentColor"
    if strokes := cell.strokes():
        path = "".join("M" + " ".join(map(_at, stroke)) for stroke in strokes)
        markup += element("path", d=path, fill="none", stroke=ink, stroke_width=1.7)
    elif cell.mark:
        font_size = cell.size * 0.74
        markup += label(cell.mark, x, y + font_size * 0.35, font_size, fill=ink, font_weight=700)
    if drawing.role == "legend":
        return markup
    role = "mark" if cell.is_round else "cell"
    return _about_link(role, markup, cell.link, cell.status, drawing.weight_name)


def _lattice(lattice: Lattice) -> str:
    """Return a grid's lines. Every fifth is stronger, which guides the eye along a long row."""
    markup = ""
    for every, opacity in ((1, 0.12), (5, 0.2)):
        path = "".join(f"M{_at(start)} {_at(end)}" for start, end in lattice.lines(every))
        markup += element("path", d=path, stroke="currentColor", stroke_opacity=opacity)
    x, y = lattice.corner
    return element("g", markup, class_="lattice", data_x=x, data_y=y, data_step=lattice.step)


def _headings(drawing: Drawing, lattice: Lattice) -> str:
    """Return the words of the rows and of the columns, each on paper that hides scrolled cells."""
    left, top = lattice.corner
    rows = [heading for heading in drawing.headings if not heading.is_column]
    columns = [heading for heading in drawing.headings if heading.is_column]
    markup = ""
    for name, headings, width, height in (
        ("row-words", rows, left - 1, drawing.height),
        ("column-words", columns, drawing.width, top - 1),
    ):
        paper = element("rect", class_="paper", width=width, height=height, fill=PAPER)
        markup += element("g", paper + "".join(map(_heading, headings)), class_=name)
    return markup


def _heading(heading: Heading) -> str:
    x, y = heading.at
    # A text's start is its right end where it runs from right to left.
    starts_at_cells = heading.is_column != heading.writing.is_right_to_left
    text = label(
        heading.text,
        x,
        y + heading.size * 0.33,
        heading.size,
        text_anchor="start" if starts_at_cells else "end",
        transform=f"rotate({-SLANT} {_at(heading.at)})" if heading.is_column else None,
        **_written(heading.writing),
    )
    classes = f"word {heading.look.state}"
    return element("g", text, class_=classes, **_named(heading.words[0]), aria_label=heading.spoken)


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
