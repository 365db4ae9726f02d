"""A result as text for a terminal."""

import re
from collections.abc import Iterator
from itertools import groupby

from semsim.api.result import Result
from semsim.comparison import Comparison, breakdown, total
from semsim.core.difference import CRITICAL, MAJOR
from semsim.core.matching import ONE_TO_ONE
from semsim.render import prose
from semsim.render.scene import Scene
from semsim.render.typography import shorten, signed

_FEATURES_SHOWN, _CALM_PASSAGES_SHOWN = 3, 3
_COLOURS = {CRITICAL: "\x1b[1;4;31m", MAJOR: "\x1b[4;33m"}
_SPACES = re.compile(r"\s+")
_CONTROLS = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]")


def describe(comparison: Comparison, result: Result, in_colour: bool = False) -> str:
    scene = Scene.of(comparison)
    rest = [
        _differences(scene),
        _links(result),
        _contributions(comparison, result),
        [result.signature],
    ]
    sections = [printable("\n".join(lines)) for lines in rest if lines]
    return "\n\n".join([printable(comparison.headline), *_passages(scene, in_colour), *sections])


def printable(text: str) -> str:
    """Without the control characters by which a text could steer the terminal."""
    return _CONTROLS.sub("\ufffd", text)


def _passages(scene: Scene, in_colour: bool) -> Iterator[str]:
    for differs, own in groupby(prose.rows(scene), lambda row: row.differs):
        rows = list(own)
        if not differs and len(rows) > _CALM_PASSAGES_SHOWN:
            yield f"({len(rows)} passages without a serious difference)"
            continue
        for row in rows:
            a, b = ("".join(_marked(stretch, in_colour) for stretch in side) for side in row)
            yield f"A: {a or '(nothing)'}\nB: {b or '(nothing)'}"


def _marked(stretch: prose.Stretch, in_colour: bool) -> str:
    space, text = (printable(_SPACES.sub(" ", own)) for own in (stretch.space, stretch.text))
    group = stretch.group
    if not (group and group.difference and group.number):
        return space + text
    if in_colour:
        return f"{space}{_COLOURS[group.difference.severity]}{text}[{group.number}]\x1b[0m"
    return f"{space}[{group.number}: {text}]"


def _differences(scene: Scene) -> list[str]:
    listed = prose.differences(scene)
    lines = [f"{group.number}. {group.relation}" for group in listed if group.number]
    minor = [group.relation for group in listed if not group.number]
    return [*lines, f"Also: {'; '.join(minor)}"] if minor else lines


def _links(result: Result) -> list[str]:
    a, b = ([shorten(word, 30) for word in result.words[side]] for side in "ab")
    width_a, width_b = max(map(len, a)), max(map(len, b))
    lines = ["Links (--- one-to-one, - - one-to-many)"]
    for link in result.links:
        line = "---" if link.kind == ONE_TO_ONE else "- -"
        lines.append(f"  {a[link.a]:>{width_a}} {line} {b[link.b]:<{width_b}}  {link.weight:.2f}")
    return lines if result.links else ["No words are linked."]


def _contributions(comparison: Comparison, result: Result) -> list[str]:
    lines = ["How the score adds up", f"  {result.baseline:5.2f}  Baseline"]
    for title, parts in breakdown(comparison).items():
        lines.append(f"  {signed(total(parts)):>5}  {title}")
        if len(parts) > 1:
            largest = [part for part in parts[:_FEATURES_SHOWN] if abs(part.contribution) >= 0.05]
            lines += [f"         {signed(p.contribution)}  {p.title}" for p in largest]
            rest = round(total(parts) - total(largest), 2)
            if largest and rest:
                lines.append(f"         {signed(rest)}  The rest")
    return [*lines, f"  {result.score:5.2f}  Score"]
