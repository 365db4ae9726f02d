"""Word's automatic numbers and heading levels, which a DOCX file holds only as rules."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any

from docx.oxml.ns import qn

from semsim.workflows.documents.document import BULLET, Paragraph
from semsim.workflows.documents.numbering import formatted

_LEVELS = 9
"""Word has nine levels of lists and of headings. An outline level of 9 means body text."""


def value(element: Any, *path: str) -> str | None:
    """Return the `w:val` of an element, or of its descendant at a path, if there is one."""
    for name in path:
        if element is not None:
            element = element.find(qn(f"w:{name}"))
    return None if element is None else element.get(qn("w:val"))


def _children_by(parent: Any, tag: str, attribute: str) -> dict[str, Any]:
    if parent is None:
        return {}
    return {child.get(qn(f"w:{attribute}")): child for child in parent.findall(qn(f"w:{tag}"))}


def _setting(layers: Sequence[Any], *path: str) -> str | None:
    """Return a setting from the first layer of a paragraph's properties that has it."""
    for layer in layers:
        if setting := value(layer, *path):
            return setting
    return None


def _heading_level(styles: Sequence[Any], layers: Sequence[Any]) -> int:
    """Return a paragraph's level as a heading, from 1, or 0 if it is none."""
    style_name = value(styles[0], "name") if styles else None
    named = re.fullmatch(r"heading (\d)", style_name or "", re.IGNORECASE)
    if named:
        return int(named[1])
    outline_level = int(_setting(layers, "outlineLvl") or _LEVELS)
    return outline_level + 1 if outline_level < _LEVELS else 0


class _ListRules:
    """How each level of one list is numbered: as its pattern says, unless the list overrides it."""

    def __init__(self, word_list: Any, pattern: Any) -> None:
        self._overrides = _children_by(word_list, "lvlOverride", "ilvl")
        self._levels = _children_by(pattern, "lvl", "ilvl")
        for override in self._overrides.values():
            self._levels |= _children_by(override, "lvl", "ilvl")

    def restart(self, depth: int) -> str | None:
        """Return the number at which this list starts a level anew, if it does."""
        return value(self._overrides.get(str(depth)), "startOverride")

    def start(self, depth: int) -> int:
        return int(self.restart(depth) or value(self._levels.get(str(depth)), "start") or 1)

    def marker(self, depth: int, counts: Mapping[int, int]) -> str:
        """Return a level's template, such as `%1.%2`, filled in with the count at each depth."""
        rule = self._levels.get(str(depth))
        if value(rule, "numFmt") == "bullet":
            return BULLET
        is_all_decimal = rule is not None and rule.find(qn("w:isLgl")) is not None

        def number(field: re.Match[str]) -> str:
            level = int(field[1]) - 1
            style = "decimal" if is_all_decimal else value(self._levels.get(str(level)), "numFmt")
            return formatted(counts.get(level, 1), style or "")

        return re.sub(r"%(\d)", number, value(rule, "lvlText") or "")


class Numbering:
    """Gives paragraphs their numbers and levels. It counts, so it must get them in their order."""

    def __init__(self, numbering: Any, styles: Any) -> None:
        self._styles = _children_by(styles, "style", "styleId")
        self._lists = _children_by(numbering, "num", "numId")
        self._patterns = _children_by(numbering, "abstractNum", "abstractNumId")
        self._counts: dict[str, dict[int, int]] = defaultdict(dict)
        """For each pattern, the last number at each depth."""
        self._restarted: set[tuple[str, int]] = set()
        """The lists and depths that have already started anew."""

    def paragraph(self, properties: Any, text: str) -> Paragraph:
        """Return the next paragraph, given its `w:pPr` element and its text."""
        styles = self._with_ancestors(value(properties, "pStyle"))
        layers = [properties, *(style.find(qn("w:pPr")) for style in styles)]
        level = _heading_level(styles, layers)
        list_id = _setting(layers, "numPr", "numId")
        if list_id is None or list_id not in self._lists:
            return Paragraph(text, level)
        depth = int(_setting(layers, "numPr", "ilvl") or 0)
        marker = self._next_marker(list_id, depth)
        return Paragraph(text, level, marker if text.strip() else "", 0 if level else depth + 1)

    def _with_ancestors(self, name: str | None) -> list[Any]:
        """Return a style and those that it is based on, which may form a circle."""
        styles: list[Any] = []
        while name in self._styles and len(styles) < _LEVELS:
            styles.append(self._styles[str(name)])
            name = value(styles[-1], "basedOn")
        return styles

    def _pattern_of(self, list_id: str) -> str:
        """Return the id of a list's pattern, which may be borrowed from a style."""
        pattern = value(self._lists[list_id], "abstractNumId") or ""
        style = value(self._patterns.get(pattern), "numStyleLink")
        if not style:
            return pattern
        list_of_style = value(self._styles.get(style), "pPr", "numPr", "numId") or ""
        return value(self._lists.get(list_of_style), "abstractNumId") or pattern

    def _next_marker(self, list_id: str, depth: int) -> str:
        """Count one more item of a list, and return its marker.

        Lists with one pattern share their counts, unless one of them starts anew.
        """
        pattern = self._pattern_of(list_id)
        rules = _ListRules(self._lists[list_id], self._patterns.get(pattern))
        earlier = self._counts[pattern]
        counts = {level: earlier.get(level, rules.start(level)) for level in range(depth)}
        starts_anew = rules.restart(depth) and (list_id, depth) not in self._restarted
        if starts_anew:
            self._restarted.add((list_id, depth))
        if depth in earlier and not starts_anew:
            counts[depth] = earlier[depth] + 1
        else:
            counts[depth] = rules.start(depth)
        self._counts[pattern] = counts
        return rules.marker(depth, counts)
