"""The signature picture: two strips of words, their arcs outside and their links between."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from semsim.core.matching import ONE_TO_ONE, Link, mirror
from semsim.core.passage import Passage
from semsim.core.text import Text
from semsim.render import legend, shapes
from semsim.render.layout import Strip, arrange, lay_out
from semsim.render.scene import Scene
from semsim.render.shapes import BOX_HEIGHT, LEVEL_HEIGHT
from semsim.render.svg import document, element, escape, label, plate

_LEFT, _MARGIN, _MIN_WIDTH, _LEGEND_WIDTH = 44, 16, 860, 1000


@dataclass(frozen=True)
class View:
    """What the reader has chosen to see."""

    arcs: bool = True
    dashed: bool = True
    min_weight: float = 0.0
    compact: bool = False
    """Without the legend, and no wider than the words."""

    def shows(self, link: Link) -> bool:
        return link.weight >= self.min_weight and (self.dashed or link.kind == ONE_TO_ONE)


def draw_scene(scene: Scene, view: View = View()) -> str:
    content, width, bottom = _band(scene, view)
    if view.compact:
        return document(content, width, bottom, scene.description)
    return _with_legend(scene, content, width, bottom)


def draw_passages(scene: Scene, passages: Sequence[Passage]) -> str:
    """One picture of long texts, with their passages below each other."""
    bands, width, bottom = [], 0.0, 0.0
    for passage in passages:
        content, own_width, height = _band(replace(scene, passage=passage), View())
        bands.append(element("g", content, transform=f"translate(0 {bottom:.0f})"))
        width, bottom = max(width, own_width), bottom + height
    return _with_legend(scene, "".join(bands), width, bottom)


def _with_legend(scene: Scene, content: str, width: float, bottom: float) -> str:
    entries = [legend.ONE_TO_ONE_LINK, legend.ONE_TO_MANY_LINK, legend.WEIGHT]
    entries += [legend.UNLINKED, legend.COLLAPSED]
    if any(effect > 0 for effect in scene.effects.values()):
        entries.append(legend.ADDS)
    if scene.effects:
        entries.append(legend.COSTS)
    if scene.changed:
        entries.append(legend.CHANGED)
    key, height = legend.draw(entries, _MARGIN, bottom, min(width, _LEGEND_WIDTH) - _MARGIN)
    return document(content + key, width, height + 8, scene.description)


def _band(scene: Scene, view: View) -> tuple[str, float, float]:
    """The markup, width and height of two strips of words with their arcs and links."""
    a, b, (words_a, words_b) = scene.a, scene.b, scene.words
    if not words_a or not words_b:
        side, text, words = ("a", a, words_a) if words_a else ("b", b, words_b)
        strip = lay_out(words, ())
        strip.shift(_LEFT)
        content = _words(scene, text, strip, side, _MARGIN, {})
        return content, max(_MIN_WIDTH, strip.right + _MARGIN), BOX_HEIGHT + 2 * _MARGIN
    upper = lay_out(words_a, a.dependencies if view.arcs else ())
    lower = lay_out(words_b, b.dependencies if view.arcs else ())
    links = [link for link in scene.links if link.a in upper.centres and link.b in lower.centres]
    room = 0 if view.compact else _MIN_WIDTH - _LEFT - _MARGIN
    width = arrange(upper, lower, links, _LEFT, room) + _MARGIN
    shown = [link for link in scene.links if view.shows(link)]
    top_a = _MARGIN + upper.levels * LEVEL_HEIGHT + 8
    top_b = top_a + BOX_HEIGHT + (110 if width < 1200 else 190)
    content = _links(list(filter(view.shows, links)), upper, lower, top_a + BOX_HEIGHT, top_b)
    content += shapes.arcs(upper, "a", top_a, -1)
    content += shapes.arcs(lower, "b", top_b + BOX_HEIGHT, 1)
    content += _words(scene, a, upper, "a", top_a, _partners(shown, b))
    content += _words(scene, b, lower, "b", top_b, _partners(mirror(shown), a))
    return content, width, top_b + BOX_HEIGHT + lower.levels * LEVEL_HEIGHT + 22


def graph(text: Text, side: str) -> str:
    """One text's collapsed dependency graph by itself."""
    strip = lay_out(text.words, text.dependencies)
    strip.shift(_LEFT)
    top = _MARGIN + strip.levels * LEVEL_HEIGHT + 8
    tags = "".join(
        label(word.tag, strip.centres[word.position], top + BOX_HEIGHT + 15, 10, opacity=0.75)
        for word in text.words
        if not word.is_punctuation
    )
    words = _words(Scene(text, text, ()), text, strip, side, top, None)
    content = shapes.arcs(strip, side, top, -1) + words + tags
    description = f"Dependency graph of: {text.string}"
    return document(content, strip.right + _MARGIN, top + BOX_HEIGHT + 30, description)


def _partners(links: Sequence[Link], other: Text) -> dict[int, list[str]]:
    partners: dict[int, list[str]] = {}
    for link in links:
        partners.setdefault(link.a, []).append(other.words[link.b].form)
    return partners


def _words(
    scene: Scene,
    text: Text,
    strip: Strip,
    side: str,
    top: float,
    partners: dict[int, list[str]] | None,
) -> str:
    nodes = {word.position for word in text.nodes}
    strongest = max([0.08, *map(abs, scene.effects.values())])
    drawn = [label(side.upper(), strip.left - 20, top + 21, 17, font_weight=700, opacity=0.7)]
    for word in strip.words:
        position, name = word.position, f"{side}{word.position}"
        state: shapes.State = "unlinked" if position in nodes else "plain"
        spoken = f"{side.upper()}: {word.form}"
        if partners is None:
            state = "linked" if position in nodes else "plain"
        elif position in partners:
            state, spoken = "linked", f"{spoken}, linked to {', '.join(partners[position][:5])}"
        effect = scene.effects[name] / strongest if scene.effects else None
        look = shapes.Look(state, position in text.collapsed, effect, name in scene.changed)
        classes = f"word {state}"
        if look.collapsed:
            classes += " collapsed"
        if look.changed:
            classes += " changed"
        box = shapes.word(word.form, strip.centres[position], top, strip.widths[position], look)
        drawn.append(element("g", box, class_=classes, data_word=name, aria_label=spoken))
    return "".join(drawn)


def _links(links: Sequence[Link], upper: Strip, lower: Strip, top: float, bottom: float) -> str:
    ends = np.array([(upper.centres[link.a], lower.centres[link.b]) for link in links])
    bend, middle = (bottom - top) / 3, (top + bottom) / 2
    lines, weights = [], []
    for link, (start, end) in zip(links, ends, strict=True):
        path = f"M{start:.1f} {top}C{start:.1f} {top + bend:.1f} {end:.1f} {bottom - bend:.1f} "
        line = shapes.link(f"{path}{end:.1f} {bottom}", link.weight, link.kind)
        title = element("title", escape(f"{link.kind}, weight {link.weight:.2f}"))
        words = f"a{link.a} b{link.b}"
        lines.append(element("g", title + line, class_=f"link {link.kind}", data_words=words))
        # A number is printed only where no other link passes, so that its owner is plain.
        x = (start + end) / 2
        reach = 22 + abs(ends[:, 0] - ends[:, 1]).clip(abs(start - end)) * 0.15
        if link.weight < 0.995 and (abs(ends.mean(axis=1) - x) < reach).sum() == 1:
            number = plate(f"{link.weight:.2f}", x, middle + 4, 12)
            weights.append(element("g", number, class_="weight", data_words=words))
    return "".join(lines + weights)
