"""Turns the markers of paragraphs, such as `2.1` or `(b)`, into automatic lists that show them."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from semsim.render.tracked_changes.elements import Element, make
from semsim.render.tracked_changes.lists import Lists
from semsim.workflows.documents.numbering import formatted

INDENT = 480
"""For each level of a list, in twentieths of a point."""
_LEVELS = 9
"""As many as Word has."""
_WIDTH_OF_A_CHARACTER = 120
_DECIMAL = re.compile(r"(\D*)(\d{1,4}(?:\.\d{1,4}){0,8})(\D*)")
_LETTERED = re.compile(r"(\W*)([a-z]+|[A-Z]+)(\W+)")
_NUMBERS = {
    style: {formatted(number, style): number for number in range(1, largest + 1)}
    for style, largest in (
        ("lowerLetter", 26),
        ("upperLetter", 26),
        ("lowerRoman", 100),
        ("upperRoman", 100),
    )
}


class _Reading(NamedTuple):
    """One way to take a marker: `(i)` may be the first or the ninth."""

    style: str
    template: str
    """As Word writes it, such as `%1.%2`."""
    numbers: tuple[int, ...]


@dataclass
class _List:
    """A list that is being built, and how far it has counted."""

    id: str
    pattern: Element
    style: str
    starts: tuple[int, ...]
    numbers: tuple[int, ...]
    templates: dict[int, str] = field(default_factory=dict)

    def is_continued_by(self, reading: _Reading) -> bool:
        level = len(reading.numbers) - 1
        template = self.templates.get(level, reading.template)
        if reading.style != self.style or reading.template != template:
            return False
        if self.style in ("bullet", "none"):
            return True
        expected = list(self.numbers[: level + 1] + self.starts[len(self.numbers) : level + 1])
        if level < len(self.numbers):
            expected[level] += 1
        return tuple(expected) == reading.numbers


class ListBuilder:
    """Continues a list wherever Word would count to the marker, and else starts a new one."""

    def __init__(self, lists: Lists) -> None:
        self._lists = lists
        self._open: dict[tuple[int, str], _List] = {}

    def numbering(self, marker: str, depth: int) -> Element:
        """Return the `w:numPr` of the next paragraph, which is in `depth` lists."""
        readings = _readings(marker)
        for reading in readings:
            found = self._open.get(_key(reading, depth))
            if found and found.is_continued_by(reading):
                break
        else:
            reading = min(readings, key=lambda each: each.numbers)
            found = self._open[_key(reading, depth)] = self._new_list(reading)
        level = len(reading.numbers) - 1
        found.numbers = reading.numbers
        if level not in found.templates:
            found.templates[level] = reading.template
            rule = _rule(level, reading.style, reading.template, found.starts[level], depth, marker)
            found.pattern[level] = rule
        return make("numPr", make("ilvl", val=level), make("numId", val=found.id))

    def _new_list(self, reading: _Reading) -> _List:
        starts = reading.numbers + (1,) * (_LEVELS - len(reading.numbers))
        rules = [
            _rule(level, "decimal", _dotted(level + 1), start, 0, "")
            for level, start in enumerate(starts)
        ]
        pattern = make("abstractNum", *rules)
        list_id = self._lists.add_list(self._lists.add_pattern(pattern))
        return _List(list_id, pattern, reading.style, starts, reading.numbers)


def _key(reading: _Reading, depth: int) -> tuple[int, str]:
    """Return which open list a marker may continue. `2.` and `2.1` share one, but not `(2)`."""
    if reading.style == "decimal":
        return depth, f"decimal {reading.template.partition('%')[0]}"
    return depth, f"{reading.style} {reading.template}"


def _readings(marker: str) -> list[_Reading]:
    if "%" not in marker and (decimal := _DECIMAL.fullmatch(marker)):
        before, dotted, after = decimal.groups()
        numbers = tuple(map(int, dotted.split(".")))
        if ".".join(map(str, numbers)) == dotted:  # and so has no leading zeros
            return [_Reading("decimal", before + _dotted(len(numbers)) + after, numbers)]
    if lettered := _LETTERED.fullmatch(marker):
        before, letters, after = lettered.groups()
        readings = [
            _Reading(style, f"{before}%1{after}", (numbers_by_text[letters],))
            for style, numbers_by_text in _NUMBERS.items()
            if letters in numbers_by_text
        ]
        if readings:
            return readings
    is_bullet = len(marker) == 1 and not marker.isalnum()
    return [_Reading("bullet" if is_bullet else "none", marker, (1,))]


def _dotted(levels: int) -> str:
    return ".".join(f"%{level}" for level in range(1, levels + 1))


def _rule(level: int, style: str, template: str, start: int, depth: int, marker: str) -> Element:
    """Return a `w:lvl`, with room for the marker before the text."""
    hanging = max(INDENT, _WIDTH_OF_A_CHARACTER * (len(marker) + 2))
    indent = make("ind", left=INDENT * max(depth - 1, 0) + hanging, hanging=hanging)
    return make(
        "lvl",
        make("start", val=start),
        make("numFmt", val=style),
        make("lvlText", val=template),
        make("lvlJc", val="left"),
        make("pPr", indent),
        ilvl=level,
    )
