"""Paints a picture as a LaTeX document, with a page for each passage."""

from collections.abc import Iterator

from semsim.pipeline.alignment.graph_edit import ADDED, DROPPED, RELABELLED
from semsim.render.direction import Writing
from semsim.render.drawing import (
    SLANT,
    SMALL_SIZE,
    WORD_SIZE,
    Arrow,
    Box,
    Cell,
    Curve,
    Drawing,
    Heading,
    Lattice,
    Picture,
    Point,
)
from semsim.render.latex_text import setup, typeset_text
from semsim.render.statuses import Colour, Line

_CLASS = r"""% Each page is cut to its picture.
% To use one in your own document, copy its tikzpicture.
\documentclass{article}
\usepackage{tikz}"""
_BEGIN = r"""\hoffset=-1in \voffset=-1in
\begin{document}"""
_OPENING = r"""\setbox0=\hbox{%
\begin{tikzpicture}[x=0.62pt, y=-0.62pt, >=stealth,
  every node/.style={inner sep=0pt, anchor=base},
  plain/.style={rounded corners=3pt},
  linked/.style={plain, draw=link!75, fill=link!12},
  unlinked/.style={plain, draw=black!75, dotted},
  changed/.style={draw=extra, line width=1.8pt},
  dependency/.style={->, black!60, rounded corners=3pt},
  plate/.style={anchor=center, fill=white, inner sep=0.6pt, text=black!85}]
\definecolor{link}{HTML}{2F7FE0}
\definecolor{extra}{HTML}{D9730D}
\definecolor{wrong}{HTML}{D6336C}
\definecolor{faint}{HTML}{7D8696}"""
_CLOSING = r"""\end{tikzpicture}}
\ifPDFTeX\pdfpagewidth=\wd0 \pdfpageheight=\ht0 \else\pagewidth=\wd0 \pageheight=\ht0 \fi
\shipout\box0"""
_FATES = {RELABELLED: ", extra, thick", DROPPED: ", extra, dashed", ADDED: ", link, dashed"}
_COLOURS: dict[Colour, str] = {"blue": "link", "orange": "extra", "red": "wrong", "grey": "faint"}
_LINES: dict[Line, str] = {
    "solid": "",
    "dashed": ", dashed",
    "dash-dotted": ", dash dot",
    "dotted": ", dotted",
}
_POINTS_PER_PIXEL = 0.62
"""The scale of a picture, which `_OPENING` sets for its coordinates too."""
_SIGNS = {"+": "++(-3,0) -- ++(6,0) ++(-3,-3) -- ++(0,6)", "-": "++(-3,0) -- ++(6,0)"}


def tikz(picture: Picture) -> str:
    """Return a LaTeX document. Each band gets a page, on which the legend is repeated."""
    bands = [drawing for drawing in picture if drawing.role != "legend"]
    legends = [drawing for drawing in picture if drawing.role == "legend"]
    engine, fonts = setup(text for drawing in picture for text in _texts(drawing))
    lines = [engine, _CLASS, fonts, _BEGIN]
    for band in bands:
        page = [band, *legends]
        bottom = 0.0
        lines.append(_OPENING)
        for drawing in page:
            lines += [rf"\begin{{scope}}[shift={{(0,{bottom:.0f})}}]", *_painted(drawing)]
            lines.append(r"\end{scope}")
            bottom += drawing.height
        corner = _at((max(drawing.width for drawing in page), bottom))
        lines += [rf"\path (0,0) rectangle {corner};", _CLOSING]
    return "\n".join([*lines, r"\end{document}", ""])


def _texts(drawing: Drawing) -> Iterator[tuple[str, Writing]]:
    """Yield every text of a drawing that a user may have written."""
    yield from ((line, box.writing) for box in drawing.boxes for line in box.lines)
    yield from ((heading.text, heading.writing) for heading in drawing.headings)
    yield from ((arrow.label, Writing()) for arrow in drawing.arrows)
    yield from ((caption.text, Writing()) for caption in drawing.captions)


def _painted(drawing: Drawing) -> Iterator[str]:
    """Yield a drawing's commands. Lines come first, so that labels lie on top."""
    if drawing.lattice:
        yield from _lattice(drawing.lattice)
    yield from map(_link, drawing.curves)
    yield from map(_arc, drawing.arrows)
    for curve in drawing.curves:
        if curve.number_at:
            yield _label(f"{curve.weight:.2f}", curve.number_at, SMALL_SIZE, "plate")
    for cell in drawing.cells:
        yield from _cell(cell)
    yield from map(_heading, drawing.headings)
    for arrow in drawing.arrows:
        if arrow.label_at:
            style = "plate, rotate=90" if arrow.is_upright else "plate"
            yield _label(arrow.label, arrow.label_at, SMALL_SIZE, style)
    for caption in drawing.captions:
        style = "black!78, anchor=base west" if caption.is_flush else "black!78"
        shape = r"\bfseries" if caption.is_bold else ""
        yield _label(caption.text, caption.at, caption.size, style, shape)
    for box in drawing.boxes:
        yield from _box(box)


def _at(point: Point) -> str:
    return "({:.1f},{:.1f})".format(*point)


def _label(
    text: str, at: Point, size: float, style: str, shape: str = "", writing: Writing = Writing()
) -> str:
    font = rf"\sffamily\fontsize{{{size * _POINTS_PER_PIXEL:.1f}}}{{0}}\selectfont{shape}"
    return rf"\node[{style}, font={font}] at {_at(at)} {{{typeset_text(text, writing)}}};"


def _link(curve: Curve) -> str:
    style = _COLOURS[curve.colour] + _LINES[curve.line]
    width = curve.thickness * _POINTS_PER_PIXEL
    path = "{} .. controls {} and {} .. {}".format(*map(_at, curve.points))
    if curve.has_lane:
        style += ", line join=round"
        path = " -- ".join(map(_at, curve.points))
    return rf"\draw[{style}, line width={width:.2f}pt, opacity={curve.opacity:.2f}] {path};"


def _lattice(lattice: Lattice) -> Iterator[str]:
    for every, shade in ((1, 12), (5, 30)):
        path = " ".join(f"{_at(start)} -- {_at(end)}" for start, end in lattice.lines(every))
        yield rf"\draw[black!{shade}] {path};"


def _cell(cell: Cell) -> Iterator[str]:
    x, y = cell.centre
    half = cell.size / 2 - 0.75  # the frame adds to it
    colour = _COLOURS[cell.colour]
    is_filled = cell.line == "solid"
    style = f"{colour}, fill={colour}!{100 if is_filled else 16}, line width=0.9pt"
    if cell.is_round:
        yield rf"\draw[{style}] {_at(cell.centre)} circle ({half * _POINTS_PER_PIXEL:.1f}pt);"
    else:
        if cell.line != "dash-dotted":  # a frame is too short for that
            style += _LINES[cell.line]
        yield rf"\draw[{style}] {_at((x - half, y - half))} rectangle {_at((x + half, y + half))};"
    ink = "white" if is_filled else "black"
    if strokes := cell.strokes():
        path = " ".join(" -- ".join(map(_at, stroke)) for stroke in strokes)
        yield rf"\draw[{ink}, line width=1pt] {path};"
    elif cell.mark:
        yield _label(
            cell.mark, cell.centre, cell.size * 0.74, f"{ink}, anchor=center", r"\bfseries"
        )


def _heading(heading: Heading) -> str:
    style = f"anchor=mid west, rotate={SLANT}" if heading.is_column else "anchor=mid east"
    return _label(heading.text, heading.at, heading.size, style, writing=heading.writing)


def _arc(arrow: Arrow) -> str:
    style = "dependency" + _FATES.get(arrow.fate, "")
    path = " -- ".join(map(_at, arrow.points))
    return rf"\draw[{style}] {path};"


def _box(box: Box) -> Iterator[str]:
    look = box.look
    x, y = box.centre
    styles: list[str] = [look.state]
    if look.effect is not None:
        colour = "link" if look.effect >= 0 else "extra"
        styles.append(f"fill={colour}!{50 * abs(look.effect):.0f}")
    if look.changed:
        styles.append("changed")
    right, top = x + box.width / 2, y - box.height / 2
    bottom_left = (right - box.width, top + box.height)
    yield rf"\path[{', '.join(styles)}] {_at(bottom_left)} rectangle {_at((right, top))};"
    ink = "black!68" if look.state == "plain" else "black"
    shape = r"\slshape" if look.collapsed else ""
    for line, baseline in zip(box.lines, box.baselines(), strict=True):
        yield _label(line, (x, baseline), WORD_SIZE * box.scale, ink, shape, box.writing)
    if look.sign:
        yield rf"\draw {_at((right - 6, top + 5.5))} {_SIGNS[look.sign]};"
