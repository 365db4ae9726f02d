"""Word's automatic numbers and heading levels, which a DOCX file holds only as rules."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from docx.oxml.ns import qn

from semsim.workflows.documents.document import BULLET, Paragraph
from semsim.workflows.documents.numbering import formatted

_LEVELS = 9


def value(element: Any, *path: str) -> str | None:
    for name in path:
        element = None if element is None else element.find(qn(f"w:{name}"))
    return None if element is None else element.get(qn("w:val"))


def _by(parent: Any, tag: str, attribute: str) -> dict[str, Any]:
    children = () if parent is None else parent.findall(qn(f"w:{tag}"))
    return {own.get(qn(f"w:{attribute}")): own for own in children}


class Numbering:
    """It counts, so it must be given the paragraphs in their order."""

    def __init__(self, numbering: Any, styles: Any) -> None:
        self._styles, self._lists = _by(styles, "style", "styleId"), _by(numbering, "num", "numId")
        self._patterns = _by(numbering, "abstractNum", "abstractNumId")
        self._counts: dict[str, dict[int, int]] = defaultdict(dict)
        self._restarted: set[tuple[str, int]] = set()

    def paragraph(self, properties: Any, text: str) -> Paragraph:
        styles = list(self._inherited(value(properties, "pStyle")))
        layers = [properties, *(style.find(qn("w:pPr")) for style in styles)]

        def setting(*path: str) -> str | None:
            return next(filter(None, (value(layer, *path) for layer in layers)), None)

        level = int(setting("outlineLvl") or _LEVELS) + 1
        named = (
            re.fullmatch(r"heading (\d)", value(styles[0], "name") or "", re.I) if styles else None
        )
        level = int(named[1]) if named else level * (level <= _LEVELS)
        list_id, depth = setting("numPr", "numId"), int(setting("numPr", "ilvl") or 0)
        if list_id not in self._lists:
            return Paragraph(text, level)
        marker = self._next_marker(str(list_id), depth)
        return Paragraph(text, level, marker if text.strip() else "", 0 if level else depth + 1)

    def _inherited(self, name: str | None) -> Iterator[Any]:
        for _ in range(_LEVELS):  # styles may be based on each other in a circle
            if name in self._styles:
                yield (style := self._styles[str(name)])
                name = value(style, "basedOn")

    def _next_marker(self, list_id: str, depth: int) -> str:
        """Lists with one pattern share their counts, unless one of them starts anew."""
        pattern = value(self._lists[list_id], "abstractNumId") or ""
        if style := value(self._patterns.get(pattern), "numStyleLink"):
            linked = value(self._styles.get(style), "pPr", "numPr", "numId") or ""
            pattern = value(self._lists.get(linked), "abstractNumId") or pattern
        overrides = _by(self._lists[list_id], "lvlOverride", "ilvl")
        levels = _by(self._patterns.get(pattern), "lvl", "ilvl")
        for override in overrides.values():
            levels |= _by(override, "lvl", "ilvl")

        def start(level: int) -> int:
            given = value(overrides.get(str(level)), "startOverride")
            return int(given or value(levels.get(str(level)), "start") or 1)

        counts = {k: count for k, count in self._counts[pattern].items() if k <= depth}
        if (
            value(overrides.get(str(depth)), "startOverride")
            and (list_id, depth) not in self._restarted
        ):
            self._restarted.add((list_id, depth))
            counts.pop(depth, None)
        counts[depth] = counts[depth] + 1 if depth in counts else start(depth)
        self._counts[pattern] = counts = {k: counts.get(k, start(k)) for k in range(depth + 1)}
        own = levels.get(str(depth))
        if value(own, "numFmt") == "bullet":
            return BULLET

        def number(field: re.Match[str]) -> str:
            level, is_legal = (
                int(field[1]) - 1,
                own is not None and own.find(qn("w:isLgl")) is not None,
            )
            style = "decimal" if is_legal else value(levels.get(str(level)), "numFmt") or ""
            return formatted(counts.get(level, 1), style)

        return re.sub(r"%(\d)", number, value(own, "lvlText") or "")
