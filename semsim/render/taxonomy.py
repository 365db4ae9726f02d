"""Draws a WordNet hypernym path as two branches that meet in their common ancestor."""

import textwrap

from semsim.lang.en.wordnet.database import wordnet
from semsim.lang.en.wordnet.paths import WordPath
from semsim.render import shapes
from semsim.render.drawing import BOX_HEIGHT, Box, NodeStyle
from semsim.render.svg import BLUE, document, element, label
from semsim.render.typography import shorten, text_width

_MARGIN, _GAP, _JOIN = 12, 16, 44
_ROWS, _HEIGHT = (8, 72), 128
_COLUMN, _STEP = 200, 44
_MOST_BOXES, _GLOSS_SIZE = 7, 15


def path_pictures(path: WordPath, words: tuple[str, str]) -> list[str]:
    """As SVG: across a projector, and upright for a phone. Each word has its sense's gloss."""
    names = [wordnet().lemmas(synset)[0] for synset in (*path.left, *path.right[-2::-1])]
    description = f"Path: {' – '.join(names)}"
    return [document(*draw(path, words), description) for draw in (_across, _upright)]


def _across(path: WordPath, words: tuple[str, str]) -> tuple[str, float, float]:
    net, ways = wordnet(), (path.left, path.right)
    rows = [_names(way, word) for way, word in zip(ways, words, strict=True)]
    joint = _MARGIN + max(sum(_width(name) + _GAP for name in row) for row in rows)
    middle = sum(_ROWS) / 2
    ancestor = shorten(net.lemmas(path.ancestor)[0], 26)
    glosses = [shorten(net.definition(way[0]), 110) for way in ways]
    joint = max(joint, *(_MARGIN + 0.85 * text_width(gloss, _GLOSS_SIZE) for gloss in glosses))

    parts = []
    for row, gloss, top in zip(rows, glosses, _ROWS, strict=True):
        line = f"M{_MARGIN} {top + 15}H{joint:.0f}L{joint + _JOIN:.0f} {middle + 15}"
        parts.append(element("path", d=line, stroke=BLUE, stroke_width=2.5, fill="none"))
        left: float = _MARGIN
        for place, name in enumerate(row):
            parts.append(_box(name, left, top, NodeStyle("unlinked" if place else "linked")))
            left += _width(name) + _GAP
        parts.append(label(gloss, _MARGIN, top + 47, _GLOSS_SIZE, text_anchor="start", opacity=0.8))
    left = joint + _JOIN
    parts.append(_box(ancestor, left, middle, NodeStyle("linked", changed=True)))
    parts.append(label("common ancestor", left, middle - 8, 15, text_anchor="start", opacity=0.8))
    return "".join(parts), left + max(_width(ancestor), 125) + _MARGIN, _HEIGHT


def _upright(path: WordPath, words: tuple[str, str]) -> tuple[str, float, float]:
    net, parts, top, bottom = wordnet(), [], 30, 0
    for way, word, x in zip(
        (path.left, path.right), words, (_COLUMN / 2, _COLUMN * 1.5), strict=True
    ):
        names = _names(way, word)
        foot = top + len(names) * _STEP
        line = f"M{_COLUMN} {top + 15}L{x} {top + _STEP + 15}V{foot + 15}"
        parts.append(element("path", d=line, stroke=BLUE, stroke_width=2.5, fill="none"))
        for place, name in enumerate(names):
            look = NodeStyle("unlinked" if place else "linked")
            parts.append(_box(name, x - _width(name) / 2, foot - place * _STEP, look))
        for number, text in enumerate(textwrap.wrap(net.definition(way[0]), 26)):
            baseline = foot + 48 + 18 * number
            parts.append(label(text, x, baseline, _GLOSS_SIZE, opacity=0.8))
            bottom = max(bottom, baseline)
    ancestor = shorten(net.lemmas(path.ancestor)[0], 26)
    parts.append(
        _box(ancestor, _COLUMN - _width(ancestor) / 2, top, NodeStyle("linked", changed=True))
    )
    parts.append(label("common ancestor", _COLUMN, top - 8, 15, opacity=0.8))
    return "".join(parts), 2 * _COLUMN, bottom + _MARGIN


def _names(way: list[int], word: str) -> list[str]:
    """The word and the senses above it, short of the ancestor."""
    names = [shorten(name, 22) for name in (word, *(wordnet().lemmas(s)[0] for s in way[1:-1]))]
    if len(names) > _MOST_BOXES:
        names[3:-2] = [f"… {len(names) - 5} more …"]
    return names


def _width(name: str) -> float:
    return text_width(name, 17) + 12


def _box(name: str, left: float, top: float, look: NodeStyle) -> str:
    width = _width(name)
    paper = element(
        "rect", class_="paper", x=left, y=top, width=width, height=BOX_HEIGHT, fill="#fff"
    )
    centre = (left + width / 2, top + BOX_HEIGHT / 2)
    return paper + shapes.box(Box([name], centre, width, BOX_HEIGHT, look))
