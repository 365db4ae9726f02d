"""Word's automatic numbers and heading levels, which a DOCX file holds only as rules."""

import re
from collections import defaultdict
from collections.abc import Mapping
from typing import Any

from semsim.workflows.documents.document import BULLET, Paragraph
from semsim.workflows.documents.formats.word import package, symbols
from semsim.workflows.documents.formats.word.drawings import Drawing
from semsim.workflows.documents.formats.word.elements import (
    attribute,
    by_attribute,
    child,
    first,
    integer,
    is_on,
    value,
)
from semsim.workflows.documents.formats.word.styles import ParagraphFormat, Styles
from semsim.workflows.documents.inline import unread_in
from semsim.workflows.documents.numbering import formatted

_LEVELS = 9
"""Word has nine levels of lists and of headings. An outline level of 9 means body text."""
_COMMON_FORMATS = (
    "decimal", "decimalZero", "lowerLetter", "upperLetter", "lowerRoman", "upperRoman", "none",
)  # fmt: skip
_PLAIN_BULLETS = frozenset("•·o◦○●▪■\uf0b7\uf0a7")
_TICKS_AND_CROSSES = frozenset("☐☑☒□❑❒✓✔✗✘✅❌")


def heading_level(paragraph_format: ParagraphFormat) -> int:
    """Return a paragraph's level as a heading, from 1, or 0 if it is none."""
    if named := re.fullmatch(r"heading (\d)", paragraph_format.style_name):
        return int(named[1])
    outline_level = integer(value(first(paragraph_format.layers, "outlineLvl")), _LEVELS)
    return outline_level + 1 if 0 <= outline_level < _LEVELS else 0


def _written(number: int, number_format: Any, is_legal: bool) -> str:
    """Return a number in the format of a `w:numFmt` element. A rare format is only named."""
    style = value(number_format) or "decimal"
    if style == "custom":
        style = attribute(number_format, "format") or style
    if padded := re.match("0+1", style):
        return str(number).zfill(len(padded[0]))
    if is_legal and style != "decimalZero":
        return str(number)
    if style in _COMMON_FORMATS:
        return formatted(number, style)
    if style == "bullet":
        return ""
    return f"{number}({style.replace(' ', '')})"


class _ListRules:
    """How each level of one list is numbered: as its pattern says, unless the list overrides it."""

    def __init__(self, word_list: Any, pattern: Any) -> None:
        self._overrides = by_attribute(word_list, "lvlOverride", "ilvl")
        self._levels = by_attribute(pattern, "lvl", "ilvl")
        self._replacements = {
            depth: child(override, "lvl") for depth, override in self._overrides.items()
        }

    def setting(self, depth: int, name: str) -> Any:
        return first([self._replacements.get(str(depth)), self._levels.get(str(depth))], name)

    def depth_of_style(self, style_id: str | None) -> int | None:
        """Return the level that is linked to a paragraph style, if one is."""
        for depth in range(_LEVELS):
            if value(self.setting(depth, "pStyle")) == style_id:
                return depth
        return None

    def restart(self, depth: int) -> str | None:
        """Return the number at which this list starts a level anew, if it does."""
        return value(self._overrides.get(str(depth)), "startOverride")

    def start(self, depth: int) -> int:
        return integer(self.restart(depth) or value(self.setting(depth, "start")))

    def runs_on(self, depth: int, after: int) -> bool:
        """Return whether a level keeps its count after an item of an outer level."""
        return after >= integer(value(self.setting(depth, "lvlRestart")), depth)

    def marker(self, depth: int, counts: Mapping[int, int]) -> str:
        """Return a level's template, such as `%1.%2`, filled in with the count at each depth."""
        is_legal = is_on(self.setting(depth, "isLgl"))

        def number(field: re.Match[str]) -> str:
            level = int(field[1]) - 1
            count = counts.get(level, self.start(level))
            return _written(count, self.setting(level, "numFmt"), is_legal)

        template = re.sub(r"%([1-9])", number, value(self.setting(depth, "lvlText")) or "")
        fonts = child(self.setting(depth, "rPr"), "rFonts")
        return symbols.shown(template, attribute(fonts, "ascii") or "").strip()


class Numbering:
    """Gives paragraphs their numbers and levels. It counts, so it must get them in their order."""

    def __init__(self, part: Any, styles: Styles) -> None:
        root = package.root_of(part)
        self._part = part
        self._styles = styles
        self._lists = by_attribute(root, "num", "numId")
        self._patterns = by_attribute(root, "abstractNum", "abstractNumId")
        self._pictures = by_attribute(root, "numPicBullet", "numPicBulletId")
        self._rules: dict[str, _ListRules] = {}
        self._counts: dict[str, dict[int, int]] = defaultdict(dict)
        """For each pattern, the last number at each depth."""
        self._restarted: set[tuple[str, int]] = set()
        """The lists and depths that have already started anew."""

    def paragraph(self, paragraph_format: ParagraphFormat, text: str) -> Paragraph:
        """Return the next paragraph with its marker, level and depth."""
        level = heading_level(paragraph_format)
        list_id = self._list_of(paragraph_format)
        if list_id is None:
            return Paragraph(text, level)
        pattern = self._pattern_of(list_id)
        rules = self._rules_of(list_id)
        depth = _depth(paragraph_format, rules)
        marker = rules.marker(depth, self._counted(list_id, pattern, depth))

        if is_on(child(rules.setting(depth, "rPr"), "vanish")):
            marker = ""
        elif value(rules.setting(depth, "numFmt")) == "bullet":
            marker = self._picture(rules.setting(depth, "lvlPicBulletId")) or marker
            if marker in _TICKS_AND_CROSSES or unread_in(marker):  # it may say yes or no
                text = f"{marker} {text}"
                marker = BULLET
            elif marker in _PLAIN_BULLETS:
                marker = BULLET
        elif paragraph_format.look(rules.setting(depth, "rPr")).is_in_capitals:
            marker = marker.upper()
        return Paragraph(text, level, marker, 0 if level else depth + 1)

    def layers(self, paragraph_format: ParagraphFormat) -> list[Any]:
        """Return the `w:pPr` elements that apply to a paragraph, with that of its list's level."""
        layers = list(paragraph_format.layers)
        if list_id := self._list_of(paragraph_format):
            rules = self._rules_of(list_id)
            naming = [child(layer, "numPr", "numId") is not None for layer in layers].index(True)
            layers.insert(naming + 1, rules.setting(_depth(paragraph_format, rules), "pPr"))
        return layers

    def _list_of(self, paragraph_format: ParagraphFormat) -> str | None:
        list_id = value(first(paragraph_format.layers, "numPr", "numId"))
        return list_id if list_id != "0" and list_id in self._lists else None

    def _rules_of(self, list_id: str) -> _ListRules:
        if list_id not in self._rules:
            pattern = self._patterns.get(self._pattern_of(list_id))
            self._rules[list_id] = _ListRules(self._lists[list_id], pattern)
        return self._rules[list_id]

    def _picture(self, reference: Any) -> str:
        picture = self._pictures.get(value(reference) or "")
        return "" if picture is None else Drawing(picture, self._part).text

    def _pattern_of(self, list_id: str) -> str:
        """Return the id of a list's pattern, which may be borrowed from a style."""
        pattern = value(self._lists[list_id], "abstractNumId") or ""
        style_id = value(self._patterns.get(pattern), "numStyleLink")
        if not style_id:
            return pattern
        styles = self._styles.chain("numbering", style_id)
        list_of_style = value(first(styles, "pPr", "numPr", "numId")) or ""
        return value(self._lists.get(list_of_style), "abstractNumId") or pattern

    def _counted(self, list_id: str, pattern: str, depth: int) -> dict[int, int]:
        """Count one more item of a list, and return the number at each depth.

        Lists with one pattern share their counts, unless one of them starts anew.
        """
        rules = self._rules[list_id]
        earlier = self._counts[pattern]
        counts = {level: earlier.get(level, rules.start(level)) for level in range(depth)}
        for level, count in earlier.items():
            if level > depth and rules.runs_on(level, depth):
                counts[level] = count
        starts_anew = rules.restart(depth) and (list_id, depth) not in self._restarted
        if starts_anew:
            self._restarted.add((list_id, depth))
        if depth in earlier and not starts_anew:
            counts[depth] = earlier[depth] + 1
        else:
            counts[depth] = rules.start(depth)
        self._counts[pattern] = counts
        return counts


def _depth(paragraph_format: ParagraphFormat, rules: _ListRules) -> int:
    """Return a paragraph's level in its list: as stated, or else the one linked to its style."""
    stated = first(paragraph_format.layers, "numPr", "ilvl")
    if stated is not None:
        return min(max(integer(value(stated)), 0), _LEVELS - 1)
    for style in paragraph_format.chain:
        if (linked := rules.depth_of_style(attribute(style, "styleId"))) is not None:
            return linked
    return 0
