"""Draws a WordNet hypernym path as two branches that meet in their common ancestor."""

import textwrap
from typing import NamedTuple

from semsim.lang.en.wordnet.database import wordnet
from semsim.lang.en.wordnet.paths import WordPath
from semsim.render import shapes
from semsim.render.drawing import BOX_HEIGHT, WORD_SIZE, Box, NodeStyle
from semsim.render.svg import BLUE, document, element, label
from semsim.render.typography import shorten, text_width

_MARGIN = 12
_GLOSS_SIZE = 15  # the font size of a gloss, and of the ancestor's caption
_MOST_BOXES = 7  # in one branch; a longer one is cut in its middle
_TO_MIDDLE = BOX_HEIGHT // 2  # from the top of a box to the line through it

# In characters.
_LONGEST_NAME = 22
_LONGEST_ANCESTOR = 26
_LONGEST_GLOSS = 110
_UPRIGHT_GLOSS_LINE = 26

# The horizontal picture.
_ROW_TOPS = (8, 72)
_HEIGHT = 128
_GAP = 16  # between two boxes
_JOIN = 44  # the length in which the two branches come together
_CAPTION_WIDTH = 125

# The upright picture.
_COLUMN_WIDTH = 200
_ANCESTOR_TOP = 30
_STEP = 44  # from one box to the next
_GLOSS_LINE_HEIGHT = 18

_ANCESTOR_LOOK = NodeStyle("linked", changed=True)
_CAPTION = "common ancestor"


class _Branch(NamedTuple):
    """A word and the senses above it, short of the common ancestor."""

    names: list[str]
    gloss: str
    """The definition of the word's own sense."""


def path_pictures(path: WordPath, words: tuple[str, str]) -> list[str]:
    """Return the path as SVG, twice: across for a projector, and upright for a phone."""
    synsets = [*path.left, *reversed(path.right[:-1])]
    description = f"Path: {' – '.join(_name(synset) for synset in synsets)}"
    branches = [_branch(path.left, words[0]), _branch(path.right, words[1])]
    ancestor = shorten(_name(path.ancestor), _LONGEST_ANCESTOR)
    return [_across(branches, ancestor, description), _upright(branches, ancestor, description)]


def _name(synset: int) -> str:
    return wordnet().lemmas(synset)[0]


def _branch(synsets: list[int], word: str) -> _Branch:
    names = [word, *(_name(synset) for synset in synsets[1:-1])]
    names = [shorten(name, _LONGEST_NAME) for name in names]
    if len(names) > _MOST_BOXES:
        left_out = names[3:-2]
        names[3:-2] = [f"… {len(left_out)} more …"]
    return _Branch(names, wordnet().definition(synsets[0]))


def _across(branches: list[_Branch], ancestor: str, description: str) -> str:
    """Return the branches as two rows, with the ancestor to their right."""
    glosses = [shorten(branch.gloss, _LONGEST_GLOSS) for branch in branches]
    lengths = [sum(_width(name) + _GAP for name in branch.names) for branch in branches]
    lengths += [0.85 * text_width(gloss, _GLOSS_SIZE) for gloss in glosses]  # a generous estimate
    row_end = _MARGIN + max(lengths)
    ancestor_left = row_end + _JOIN
    ancestor_top = sum(_ROW_TOPS) / 2

    parts = []
    for branch, gloss, top in zip(branches, glosses, _ROW_TOPS, strict=True):
        row = f"M{_MARGIN} {top + _TO_MIDDLE}H{row_end:.0f}"
        parts.append(_line(f"{row}L{ancestor_left:.0f} {ancestor_top + _TO_MIDDLE}"))
        left: float = _MARGIN
        for place, name in enumerate(branch.names):
            parts.append(_box(name, left, top, _look(place)))
            left += _width(name) + _GAP
        parts.append(_note(gloss, _MARGIN, top + 47, "start"))
    parts.append(_box(ancestor, ancestor_left, ancestor_top, _ANCESTOR_LOOK))
    parts.append(_note(_CAPTION, ancestor_left, ancestor_top - 8, "start"))
    width = ancestor_left + max(_width(ancestor), _CAPTION_WIDTH) + _MARGIN
    return document("".join(parts), width, _HEIGHT, description)


def _upright(branches: list[_Branch], ancestor: str, description: str) -> str:
    """Return the branches as two columns, with the ancestor above them."""
    middle = _COLUMN_WIDTH
    centres = (_COLUMN_WIDTH * 0.5, _COLUMN_WIDTH * 1.5)
    fork = _ANCESTOR_TOP + _TO_MIDDLE
    parts = []
    bottom = 0
    for branch, x in zip(branches, centres, strict=True):
        word_top = _ANCESTOR_TOP + len(branch.names) * _STEP
        parts.append(_line(f"M{middle} {fork}L{x} {fork + _STEP}V{word_top + _TO_MIDDLE}"))
        for place, name in enumerate(branch.names):
            parts.append(_box(name, x - _width(name) / 2, word_top - place * _STEP, _look(place)))
        for number, text in enumerate(textwrap.wrap(branch.gloss, _UPRIGHT_GLOSS_LINE)):
            baseline = word_top + 48 + _GLOSS_LINE_HEIGHT * number
            parts.append(_note(text, x, baseline, "middle"))
            bottom = max(bottom, baseline)
    parts.append(_box(ancestor, middle - _width(ancestor) / 2, _ANCESTOR_TOP, _ANCESTOR_LOOK))
    parts.append(_note(_CAPTION, middle, _ANCESTOR_TOP - 8, "middle"))
    return document("".join(parts), 2 * _COLUMN_WIDTH, bottom + _MARGIN, description)


def _look(place: int) -> NodeStyle:
    """Return the look of a branch's box. Only the first, the word itself, is filled."""
    return NodeStyle("linked" if place == 0 else "unlinked")


def _line(path: str) -> str:
    return element("path", d=path, stroke=BLUE, stroke_width=2.5, fill="none")


def _note(text: str, x: float, y: float, anchor: str) -> str:
    return label(text, x, y, _GLOSS_SIZE, text_anchor=anchor, opacity=0.8)


def _width(name: str) -> float:
    return text_width(name, WORD_SIZE) + 12


def _box(name: str, left: float, top: float, look: NodeStyle) -> str:
    """Return a box on opaque paper, which hides the branch's line behind it."""
    width = _width(name)
    paper = element(
        "rect", class_="paper", x=left, y=top, width=width, height=BOX_HEIGHT, fill="#fff"
    )
    centre = (left + width / 2, top + BOX_HEIGHT / 2)
    return paper + shapes.paint_box(Box([name], centre, width, BOX_HEIGHT, look))
