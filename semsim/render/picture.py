"""The alignment picture, in responsive layouts from a projector down to a phone."""

from collections.abc import Iterator

from semsim.core.passage import Passage
from semsim.core.text import Text
from semsim.render import band, legend, shapes
from semsim.render.drawing import Caption, Drawing, Picture
from semsim.render.nodes import lone_graph, phrase_graph, word_graph
from semsim.render.scene import Scene, View

_MOST_WORDS_UPRIGHT = 14
_WIDEST, _UPRIGHT_WIDTHS = 2200, (780, 420)


def whole_picture(scene: Scene) -> Picture:
    """Every word, with the passages below each other."""
    graphs = [word_graph(scene, passage, View()) for passage in scene.passages]
    return _finished(scene, [band.across(graph, View()) for graph in graphs], View())


def forms(
    scene: Scene, passage: Passage, view: View = View(), as_words: bool = False
) -> Iterator[Picture]:
    """The same passage in ever narrower forms, of which the first that fits is the best."""
    graph = word_graph(scene, passage, view)
    drawings = [band.across(graph, view)]
    if max(len(passage.a), len(passage.b)) > _MOST_WORDS_UPRIGHT and not as_words:
        graph = phrase_graph(scene, passage, view)
        drawings.append(band.across(graph, view))
    drawings += [band.upright(graph, view, width) for width in _UPRIGHT_WIDTHS]
    return (_finished(scene, [own], view) for own in drawings if own.width <= _WIDEST)


def fitted(scene: Scene, width: float) -> str:
    """As SVG, the passage that matters most, in the best form that is no wider."""
    listed = list(forms(scene, scene.passages[scene.worst_passage]))
    picture = next((own for own in listed if own[0].width <= width), listed[-1])
    return shapes.paint(picture, scene.description)


def draw_scene(scene: Scene, view: View = View()) -> str:
    """As SVG, every word in one band."""
    drawing = band.across(word_graph(scene, scene.whole, view), view)
    return shapes.paint(_finished(scene, [drawing], view), scene.description)


def _finished(scene: Scene, bands: list[Drawing], view: View) -> Picture:
    for drawing in bands:
        drawing.weight_name = scene.weight_name
    return bands if view.compact else [*bands, legend.of(bands)]


def graph(text: Text, side: str) -> list[str]:
    """As SVG, one text's dependency graph: across the page with its tags, and upright."""
    lone, view = lone_graph(text, side), View(compact=True)
    wide = band.across(lone, view)
    for node, box in zip(lone.a.nodes, wide.boxes, strict=True):
        if not (word := text.words[node.position]).is_punctuation:
            wide.captions.append(Caption(word.tag, (box.centre[0], box.centre[1] + 30), 10))
    drawings = [wide, band.upright(lone, view, _UPRIGHT_WIDTHS[-1])]
    return [shapes.paint([own], f"Dependency graph of: {text.string}") for own in drawings]
