"""Reads the words and values of charts and SmartArt diagrams, with a fingerprint of the rest."""

from collections import Counter, defaultdict
from typing import Any

from semsim.workflows.documents import inline
from semsim.workflows.documents.formats.word import package
from semsim.workflows.documents.formats.word.elements import (
    R,
    child,
    children,
    descendants,
    integer,
    name_of,
)
from semsim.workflows.documents.formats.word.fingerprints import canonical

_MOST_VALUES = 200
"""A chart with more has its values only in its fingerprint. Chosen, not measured."""
_CHART_LAYOUT = frozenset(
    {
        "c:layout", "c:txPr", "c:style", "c:lang", "c:roundedCorners", "c:printSettings",
        "c:axId", "c:crossAx", "c16:uniqueId", "c:f", "c:externalData", "cx:externalData",
        "a:bodyPr", "a:lstStyle", "a:p",
    }
)  # fmt: skip
"""With `a:p`, which is read as words, and the workbook, of which the chart holds what it shows."""
_LAYOUT_POINTS = ("pres", "parTrans", "sibTrans")


def drawn_paragraphs(element: Any) -> list[str]:
    """Return the text of each DrawingML paragraph within an element."""
    texts = ("".join(map(_run_text, children(found))) for found in descendants(element, "a:p"))
    return [text for text in texts if text.strip()]


def _run_text(run: Any) -> str:
    if name_of(run) == "a:br":
        return " "
    text = "".join(found.text or "" for found in descendants(run, "a:t"))
    properties = child(run, "a:rPr")
    if properties is None:
        return text
    shift = integer(properties.get("baseline"))
    if shift:
        text = inline.raised(text) if shift > 0 else inline.lowered(text)
    if properties.get("strike", "noStrike") != "noStrike":
        return inline.voided(inline.STRUCK, text)
    return text


def chart(reference: Any, part: Any) -> str:
    """Return a chart's fingerprint, its titles, and each series with its values."""
    chart_part = package.related(part, reference.get(R + "id"))
    root = package.root_of(chart_part)
    lines = drawn_paragraphs(root)
    if len(descendants(root, "c:v")) <= _MOST_VALUES:
        for title in descendants(root, "c:title"):
            lines += _values(title).values()
        lines += [_series(series) for series in descendants(root, "c:ser")]
    rest = canonical(root, chart_part, _CHART_LAYOUT)
    return inline.unread(inline.CHART, rest.encode()) + _joined(lines)


def _series(series: Any) -> str:
    """Return a series as in `Sales: North 40, South 60`."""
    name = " ".join(_values(child(series, "c:tx")).values())
    labels = _values(child(series, "c:cat")) or _values(child(series, "c:xVal"))
    numbers = _values(child(series, "c:val")) or _values(child(series, "c:yVal"))
    entries = ", ".join(
        f"{labels.get(index, '')} {numbers.get(index, '')}".strip()
        for index in sorted(labels | numbers)
    )
    return f"{name}: {entries}" if name else entries


def _values(reference: Any) -> dict[int, str]:
    values = descendants(reference, "c:v")
    return {integer(found.getparent().get("idx")): found.text or "" for found in values}


def smart_art(reference: Any, part: Any) -> str:
    """Return a fingerprint of a diagram's kind and outline, and the text of each of its nodes."""
    data_part = package.related(part, reference.get(R + "dm"))
    data = package.root_of(data_part)
    layout = package.root_of(package.related(part, reference.get(R + "lo")))
    outline = ["" if layout is None else layout.get("uniqueId", "")]
    lines = []
    for depth, point in _points_in_order(data):
        texts = drawn_paragraphs(point)
        shape = canonical(child(point, "dgm:spPr"), data_part)
        is_customised = next(children(child(point, "dgm:spPr")), None) is not None
        if point.get("type") not in _LAYOUT_POINTS or texts or is_customised:
            outline.append(f"{depth} {point.get('type', 'node')} {shape if is_customised else ''}")
            lines += texts
    outline += sorted(
        {found.get("val", "") for found in descendants(data, "dgm:dir")} - {"", "norm"}
    )

    # Word also stores the diagram as it was drawn, and other programs show that copy.
    for extension in descendants(data, "dsp:dataModelExt"):
        drawn = drawn_paragraphs(package.root_of(package.related(part, extension.get("relId"))))
        lines += (Counter(drawn) - Counter(lines)).elements()
    return inline.unread(inline.DIAGRAM, "\n".join(outline).encode()) + _joined(lines)


def _points_in_order(data: Any) -> list[tuple[int, Any]]:
    """Return each point of a diagram after its parent, with its depth."""
    points = descendants(data, "dgm:pt")
    by_id = {point.get("modelId"): point for point in points}
    below = defaultdict(list)
    for link in sorted(descendants(data, "dgm:cxn"), key=lambda link: integer(link.get("srcOrd"))):
        if link.get("type", "parOf") == "parOf" and link.get("destId") in by_id:
            below[link.get("srcId")].append(by_id[link.get("destId")])

    depths: dict[Any, int] = {}
    roots_first = sorted(points, key=lambda point: point.get("type") != "doc")
    waiting = [(0, point) for point in reversed(roots_first)]
    while waiting:
        depth, point = waiting.pop()
        if point not in depths:
            depths[point] = depth
            waiting += [(depth + 1, inner) for inner in reversed(below[point.get("modelId")])]
    return [(depth, point) for point, depth in depths.items()]


def _joined(lines: list[str]) -> str:
    return "; ".join(line for line in lines if line) + " "
