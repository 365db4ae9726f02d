"""The alignment picture, in responsive layouts from a projector down to a phone."""

from collections.abc import Iterator

from semsim.core.passage import Passage
from semsim.core.text import Text
from semsim.render import band, grid, legend, shapes
from semsim.render.drawing import WORD_SIZE, Caption, Drawing, Picture
from semsim.render.nodes import lone_graph, phrase_graph, word_graph
from semsim.render.scene import Scene, View

_MOST_WORDS_UPRIGHT = 14
"""A passage with more words on a side is also drawn as phrases, and upright only as phrases."""
_WIDEST = 2200
"""A wider form is not offered."""
_TABLET_WIDTH = 780
_PHONE_WIDTH = 420


def whole_picture(scene: Scene) -> Picture:
    """Return the picture of every word, with the passages below each other."""
    graphs = [word_graph(scene, passage, View()) for passage in scene.passages]
    return _finished(scene, [band.across(graph, View()) for graph in graphs], View())


def forms(
    scene: Scene, passage: Passage, view: View = View(), as_words: bool = False
) -> Iterator[Picture]:
    """Yield the same passage in ever narrower forms, of which the first that fits is the best."""
    if not passage.a and not passage.b:
        yield [_blank()]
        return
    graph = word_graph(scene, passage, view)
    drawings = [band.across(graph, view)]
    is_long = max(len(passage.a), len(passage.b)) > _MOST_WORDS_UPRIGHT
    if is_long and scene.has_phrases and not as_words:
        graph = phrase_graph(scene, passage, view)
        drawings.append(band.across(graph, view))
    drawings += [band.upright(graph, view, width) for width in (_TABLET_WIDTH, _PHONE_WIDTH)]
    for drawing in drawings:
        if drawing.width <= _WIDEST:
            yield _finished(scene, [drawing], view)


def grid_forms(scene: Scene, passage: Passage, view: View = View()) -> Iterator[Picture]:
    """Yield the passage as a grid, with ever smaller cells."""
    if not passage.a and not passage.b:
        yield [_blank()]
        return
    graph = word_graph(scene, passage, view)
    for scale in grid.SCALES:
        yield _finished(scene, [grid.lay_out(graph, view, scale)], view)


def _blank() -> Drawing:
    caption = Caption("Both texts are empty.", (_PHONE_WIDTH / 2, 35), WORD_SIZE)
    return Drawing(_PHONE_WIDTH, 60, captions=[caption])


def fitted(scene: Scene, width: float) -> str:
    """Return the worst passage as SVG, in the best form that fits, or else in the narrowest."""
    pictures = list(forms(scene, scene.passages[scene.worst_passage]))
    fitting = [picture for picture in pictures if picture[0].width <= width]
    return shapes.paint(fitting[0] if fitting else pictures[-1], scene.description)


def draw_scene(scene: Scene, view: View = View()) -> str:
    """Return every word in one band, as SVG."""
    drawing = band.across(word_graph(scene, scene.whole, view), view)
    return shapes.paint(_finished(scene, [drawing], view), scene.description)


def _finished(scene: Scene, bands: list[Drawing], view: View) -> Picture:
    """Return the bands as a picture, with a legend unless the view is compact."""
    for drawing in bands:
        drawing.weight_name = scene.weight_name
    if view.compact:
        return bands
    statuses = list(dict.fromkeys((scene.statuses or {}).values()))
    return [*bands, legend.of(bands, statuses, _notes(scene, bands[0], view))]


def _notes(scene: Scene, drawing: Drawing, view: View) -> list[str]:
    """Return the sentences under the legend, on what a reader might wonder about."""
    notes = []
    if drawing.role == "grid":
        notes.append("A's words are the rows, and B's the columns.")
    horizontal_sides = {"across": "ab", "grid": "b"}.get(drawing.role, "")
    mirrored = [side for side in horizontal_sides if scene.writing_of(side).is_right_to_left]
    if len(mirrored) == 2:
        notes.append("Both texts run from right to left.")
    elif mirrored:
        notes.append(f"{mirrored[0].upper()} runs from right to left.")
    if scene.why_no_arcs and view.arcs and drawing.role != "grid":
        notes.append(scene.why_no_arcs)
    return notes


def graph(text: Text, side: str) -> list[str]:
    """Return one text's dependency graph as SVG, twice: across with its tags, and upright."""
    lone = lone_graph(text, side)
    view = View(compact=True)
    across = band.across(lone, view)
    for node, box in zip(lone.a.nodes, across.boxes, strict=True):
        word = text.words[node.position]
        if not word.is_punctuation:
            x, y = box.centre
            across.captions.append(Caption(word.tag, (x, y + 30), size=10))
    upright = band.upright(lone, view, _PHONE_WIDTH)
    description = f"Dependency graph of: {text.string}"
    return [shapes.paint([across], description), shapes.paint([upright], description)]
