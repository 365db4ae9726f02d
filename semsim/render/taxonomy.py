"""A path through WordNet, drawn as two branches under their common ancestor."""

from itertools import pairwise

from semsim.lang.en.wordnet.database import wordnet
from semsim.lang.en.wordnet.paths import WordPath
from semsim.render import shapes
from semsim.render.drawing import BOX_HEIGHT, Box, Look
from semsim.render.svg import BLUE, document, element, label
from semsim.render.typography import shorten, text_width

_WIDTH, _STEP, _BRANCH = 620, 46, 150


def path_picture(path: WordPath, words: tuple[str, str]) -> str:
    net, middle, top = wordnet(), _WIDTH / 2, 44
    boxes, lines = [], []

    def box(name: str, x: float, y: float, look: Look) -> None:
        name = shorten(name, 26)
        width = text_width(name, 17) + 16
        paper = element(
            "rect", class_="paper", x=x - width / 2, y=y, width=width, height=30, fill="#fff"
        )
        boxes.append(
            paper + shapes.box(Box([name], (x, y + BOX_HEIGHT / 2), width, BOX_HEIGHT, look))
        )

    branches = (middle - _BRANCH, middle + _BRANCH)
    for way, word, x in zip((path.left, path.right), words, branches, strict=True):
        places = [(middle, top), *((x, top + k * _STEP) for k in range(1, len(way)))]
        for synset, (own_x, y) in zip(way[-2::-1], places[1:], strict=True):
            if synset == way[0]:
                box(word, own_x, y, Look("linked"))
            else:
                box(net.lemmas(synset)[0], own_x, y, Look("unlinked"))
        lines += [
            element("path", d=f"M{x1} {y1 + 15}L{x2} {y2 + 15}", stroke=BLUE, stroke_width=2.5)
            for (x1, y1), (x2, y2) in pairwise(places)
        ]
    ancestor = net.lemmas(path.ancestor)[0]
    box(ancestor, middle, top, Look("linked", changed=True))
    depth = f", {len(path.above)} below “{net.lemmas(path.above[-1])[0]}”" if path.above else ""
    caption = label(f"common ancestor{depth}", middle, 28, 15, opacity=0.8)
    height = top + max(len(path.left), len(path.right)) * _STEP
    names = [net.lemmas(synset)[0] for synset in (*path.left, *path.right[-2::-1])]
    content = "".join([*lines, *boxes, caption])
    return document(content, _WIDTH, height, f"Path: {' – '.join(names)}")
