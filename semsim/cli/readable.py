"""A result as text for a terminal."""

import re
import textwrap
from collections.abc import Iterator

from semsim.api.result import Result
from semsim.core.difference import CRITICAL, MAJOR
from semsim.core.link import ONE_TO_ONE
from semsim.errors import printable
from semsim.pipeline.parsing.typesetting import Span
from semsim.pipeline.scoring.comparison import Comparison, breakdown, total
from semsim.render import prose
from semsim.render.paragraphs import TextSegment, TypesetParagraph
from semsim.render.scene import Scene
from semsim.render.typography import shorten, signed

# Limits that keep the answer within a screen or two.
_LINKS_SHOWN = 20
_FEATURES_SHOWN = 3  # of each group of features
_LEAST_CONTRIBUTION_SHOWN = 0.05  # in points
_LONGEST_WORD = 30  # in characters
_LINE_LENGTH = 100

# ANSI escape codes.
_COLOURS = {
    CRITICAL: "\x1b[1;4;31m",  # bold, underlined and red
    MAJOR: "\x1b[4;33m",  # underlined and yellow
}
_RESET = "\x1b[0m"

_SPACES = re.compile(r"\s+")


def describe(comparison: Comparison, result: Result, in_colour: bool = False) -> str:
    """Return what `semsim compare` prints: the headline, the marked texts and the details."""
    scene = Scene.of(comparison)
    details = [
        _differences(scene),
        [f"Worked out: {working}" for working in scene.workings],
        textwrap.wrap(comparison.remark, _LINE_LENGTH),
        _links(scene),
        _contributions(comparison, result),
        [result.signature],
    ]
    sections = [printable("\n".join(lines)) for lines in details if lines]
    head = "\n".join(filter(None, [comparison.headline, comparison.detection_note]))
    return "\n\n".join([printable(head), *_passages(scene, in_colour), *sections])


def _passages(scene: Scene, in_colour: bool) -> Iterator[str]:
    """Yield both sides of each passage, with the serious differences marked."""
    for rows, is_folded in prose.runs(prose.rows(scene)):
        if is_folded:
            yield f"({len(rows)} passages without a serious difference)"
            continue
        for row in rows:
            a = " ".join(_paragraph(paragraph, in_colour) for paragraph in row.a)
            b = " ".join(_paragraph(paragraph, in_colour) for paragraph in row.b)
            if row.is_checked:
                yield f"A: {a or '(nothing)'}\nB: {b or '(nothing)'}"
            else:
                yield f"B, not checked: {b}"


def _paragraph(paragraph: TypesetParagraph, in_colour: bool) -> str:
    if paragraph.is_folded:
        return f"(a reasoning trace of {paragraph.size:,} words)"
    parts = []
    caption = "reasoning" if paragraph.block.kind == "trace" else paragraph.caption
    if caption:
        parts.append(printable(f"({caption})"))
    if paragraph.marker:
        parts.append(printable(paragraph.marker))
    text = "".join(_marked(segment, in_colour) for segment in paragraph.segments)
    parts.append(text + _plain(paragraph.end))
    return " ".join(parts)


def _plain(spans: list[Span]) -> str:
    return printable(_SPACES.sub(" ", "".join(span.text for span in spans)))


def _marked(segment: TextSegment, in_colour: bool) -> str:
    """Return a segment's text, with the number of the serious difference that it is in."""
    space, text = _plain(segment.space), _plain(segment.text)
    group = segment.group
    if not (group and group.difference and group.number):
        return space + text
    if in_colour:
        return f"{space}{_COLOURS[group.difference.severity]}{text}[{group.number}]{_RESET}"
    return f"{space}[{group.number}: {text}]"


def _differences(scene: Scene) -> list[str]:
    """Return a numbered line for each serious difference, and one line for all the minor ones."""
    differences = prose.differences(scene)
    lines = [f"{group.number}. {group.relation}" for group in differences if group.number]
    minor = [group.relation for group in differences if not group.number]
    if minor:
        lines.append(f"Also: {'; '.join(minor)}")
    return lines


def _links(scene: Scene) -> list[str]:
    """Return a line for each link. Of many, only the worst passage's unequal words are shown."""
    if not scene.links:
        return ["No words are linked."]
    a = [shorten(word.form, _LONGEST_WORD) for word in scene.a.words]
    b = [shorten(word.form, _LONGEST_WORD) for word in scene.b.words]
    links = list(scene.links)
    if len(links) > _LINKS_SHOWN:
        worst = set(scene.passages[scene.worst_passage].a)
        links = [
            link for link in links if link.a in worst and a[link.a].lower() != b[link.b].lower()
        ]
        links = links[:_LINKS_SHOWN]

    width_a = max((len(a[link.a]) for link in links), default=0)
    width_b = max((len(b[link.b]) for link in links), default=0)
    lines = ["Links (--- one-to-one, - - one-to-many)"]
    for link in links:
        dashes = "---" if link.kind == ONE_TO_ONE else "- -"
        lines.append(f"  {a[link.a]:>{width_a}} {dashes} {b[link.b]:<{width_b}}  {link.weight:.2f}")
    left_out = len(scene.links) - len(links)
    if left_out:
        lines.append(f"  {left_out:,} links are left out. --json and --svg have all.")
    return lines


def _contributions(comparison: Comparison, result: Result) -> list[str]:
    """Return the lines that lead from the baseline to the score."""
    lines = ["How the score adds up", f"  {result.baseline:5.2f}  Baseline"]
    for title, parts in breakdown(comparison).items():
        lines.append(f"  {signed(total(parts)):>5}  {title}")
        if len(parts) < 2:
            continue
        largest = [
            part
            for part in parts[:_FEATURES_SHOWN]
            if abs(part.contribution) >= _LEAST_CONTRIBUTION_SHOWN
        ]
        lines += [f"         {signed(part.contribution)}  {part.title}" for part in largest]
        rest = round(total(parts) - total(largest), 2)
        if largest and rest:
            lines.append(f"         {signed(rest)}  The rest")
    return [*lines, f"  {result.score:5.2f}  Score"]
