"""A path through WordNet, drawn as two rows that climb from the left to their common ancestor."""

from semsim.lang.en.wordnet.database import wordnet
from semsim.lang.en.wordnet.paths import WordPath
from semsim.render import shapes
from semsim.render.drawing import BOX_HEIGHT, Box, Look
from semsim.render.svg import BLUE, document, element, label
from semsim.render.typography import shorten, text_width

_MARGIN, _GAP, _JOIN = 12, 16, 44
_ROWS, _HEIGHT = (8, 72), 128
_MOST_BOXES, _GLOSS_SIZE = 7, 15


def path_picture(path: WordPath, words: tuple[str, str]) -> str:
    """Under each row is the gloss of the sense that it starts from."""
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
            parts.append(_box(name, left, top, Look("unlinked" if place else "linked")))
            left += _width(name) + _GAP
        parts.append(label(gloss, _MARGIN, top + 47, _GLOSS_SIZE, text_anchor="start", opacity=0.8))
    left = joint + _JOIN
    parts.append(_box(ancestor, left, middle, Look("linked", changed=True)))
    parts.append(label("common ancestor", left, middle - 8, 15, text_anchor="start", opacity=0.8))
    names = [net.lemmas(synset)[0] for synset in (*path.left, *path.right[-2::-1])]
    width = left + max(_width(ancestor), 125) + _MARGIN
    return document("".join(parts), width, _HEIGHT, f"Path: {' – '.join(names)}")


def _names(way: list[int], word: str) -> list[str]:
    """The word and the senses above it, short of the ancestor."""
    names = [shorten(name, 22) for name in (word, *(wordnet().lemmas(s)[0] for s in way[1:-1]))]
    if len(names) > _MOST_BOXES:
        names[3:-2] = [f"… {len(names) - 5} more …"]
    return names


def _width(name: str) -> float:
    return text_width(name, 17) + 12


def _box(name: str, left: float, top: float, look: Look) -> str:
    width = _width(name)
    paper = element(
        "rect", class_="paper", x=left, y=top, width=width, height=BOX_HEIGHT, fill="#fff"
    )
    centre = (left + width / 2, top + BOX_HEIGHT / 2)
    return paper + shapes.box(Box([name], centre, width, BOX_HEIGHT, look))
