"""Tells from their indents which unnumbered paragraphs go on with an item, or are quotations."""

import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from semsim.pipeline.parsing.markers import MarkerFinder
from semsim.pipeline.parsing.punctuation import ENDS_A_THOUGHT
from semsim.workflows.documents.document import BODY, Paragraph
from semsim.workflows.documents.formats.word.elements import W, attribute, child, points
from semsim.workflows.documents.formats.word.file import WordFile
from semsim.workflows.documents.formats.word.styles import ParagraphFormat

_LEAST_STEP = 4
"""In points. Edges that are closer count as aligned. Chosen, not fitted."""
_QUOTATION_STYLE = re.compile(r"(?:intense |block ?)?quot(?:e|ations?)|block text")


class _Indent(NamedTuple):
    """Where a paragraph's lines stand, in points from the margins."""

    start: float
    """Of its number, if that hangs."""
    left: float
    right: float
    has_a_quotations_style: bool

    def is_under(self, item: "_Indent") -> bool:
        return self.start > min(item.start + _LEAST_STEP, item.left - _LEAST_STEP)


def with_depths(paragraphs: Sequence[Paragraph], file: WordFile) -> list[Paragraph]:
    """Return the body with the depth of each unnumbered paragraph.

    Indents count only beside those of the items and the prose above, so a new style is no edit.
    """
    indents = {
        place: _indent(paragraph.source[-1], file)
        for place, paragraph in enumerate(paragraphs)
        if _is_running_text(paragraph)
    }
    markers = MarkerFinder(paragraph.line for paragraph in paragraphs)
    items = {at for at in indents if paragraphs[at].depth or markers.split(paragraphs[at].line)[0]}
    prose = {at for at in indents.keys() - items if ENDS_A_THOUGHT.search(paragraphs[at].text)}
    # Until some prose has set the edge, the least indented prose further on does.
    least = min((indents[place].start for place in prose), default=0)
    edge: float | None = None

    found = list(paragraphs)
    open_items: list[tuple[_Indent, int]] = []
    for place, paragraph in enumerate(paragraphs):
        if paragraph.level:
            open_items = []
        if place not in indents:
            continue
        indent = indents[place]
        if place in items:
            open_items = _with_item(open_items, indent, paragraph.depth)
            continue
        is_indented = indent.start > (least if edge is None else edge) + _LEAST_STEP
        while open_items and not (is_indented and indent.is_under(open_items[-1][0])):
            open_items.pop()
        depth = open_items[-1][1] if open_items else 0
        if indent.has_a_quotations_style or (is_indented and indent.right > _LEAST_STEP):
            depth += 1
        if depth:
            found[place] = paragraph._replace(depth=depth)
        elif place in prose:
            edge = indent.start if edge is None else min(edge, indent.start)
    return found


def _with_item(
    open_items: Sequence[tuple[_Indent, int]], indent: _Indent, depth: int
) -> list[tuple[_Indent, int]]:
    """Return the items that are open after another. One with a typed number has no depth yet."""
    if not depth:
        outer = [level for other, level in open_items if other.start < indent.start - _LEAST_STEP]
        depth = max(outer, default=0) + 1
    return [*(item for item in open_items if item[1] < depth), (indent, depth)]


def _is_running_text(paragraph: Paragraph) -> bool:
    if paragraph.part != BODY or paragraph.level or paragraph.cells or not paragraph.source:
        return False
    is_in_a_box = next(paragraph.source[-1].iterancestors(W + "txbxContent"), None) is not None
    return bool(paragraph.line) and not is_in_a_box


def _indent(element: Any, file: WordFile) -> _Indent:
    paragraph_format = ParagraphFormat(file.styles, child(element, "pPr"), file.page)
    settings = [child(layer, "ind") for layer in file.numbering.layers(paragraph_format)]

    def length(*names: str) -> float:
        given = (attribute(setting, name) for setting in settings for name in names)
        return points(next(filter(None, given), None), 20) or 0

    left = length("left", "start")
    # Either of these cancels the other in a weaker layer.
    firsts = (
        each for each in settings if attribute(each, "hanging") or attribute(each, "firstLine")
    )
    hanging = points(attribute(next(firsts, None), "hanging"), 20) or 0
    is_quoted = bool(_QUOTATION_STYLE.fullmatch(paragraph_format.style_name))
    return _Indent(left - hanging, left, length("right", "end"), is_quoted)
