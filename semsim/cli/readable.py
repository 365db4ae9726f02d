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

_FEATURES_SHOWN, _LINKS_SHOWN = 3, 20
_COLOURS = {CRITICAL: "\x1b[1;4;31m", MAJOR: "\x1b[4;33m"}
_SPACES = re.compile(r"\s+")


def describe(comparison: Comparison, result: Result, in_colour: bool = False) -> str:
    scene = Scene.of(comparison)
    rest = [
        _differences(scene),
        [f"Worked out: {working}" for working in scene.workings],
        textwrap.wrap(comparison.remark, 100),
        _links(scene),
        _contributions(comparison, result),
        [result.signature],
    ]
    sections = [printable("\n".join(lines)) for lines in rest if lines]
    return "\n\n".join([printable(comparison.headline), *_passages(scene, in_colour), *sections])


def _passages(scene: Scene, in_colour: bool) -> Iterator[str]:
    for rows, is_folded in prose.runs(prose.rows(scene)):
        if is_folded:
            yield f"({len(rows)} passages without a serious difference)"
            continue
        for row in rows:
            a, b = (" ".join(_paragraph(own, in_colour) for own in side) for side in (row.a, row.b))
            if row.is_checked:
                yield f"A: {a or '(nothing)'}\nB: {b or '(nothing)'}"
            else:
                yield f"B, not checked: {b}"


def _paragraph(paragraph: TypesetParagraph, in_colour: bool) -> str:
    if paragraph.is_folded:
        return f"(a reasoning trace of {paragraph.size:,} words)"
    caption = "reasoning" if paragraph.block.kind == "trace" else paragraph.caption
    before = filter(None, [caption and f"({caption})", paragraph.marker])
    text = "".join(_marked(segment, in_colour) for segment in paragraph.segments)
    return " ".join([*map(printable, before), text + _plain(paragraph.end)])


def _plain(spans: list[Span]) -> str:
    return printable(_SPACES.sub(" ", "".join(span.text for span in spans)))


def _marked(stretch: TextSegment, in_colour: bool) -> str:
    space, text = _plain(stretch.space), _plain(stretch.text)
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


def _links(scene: Scene) -> list[str]:
    """Of many links only those that tell something, or they would push the answer out of sight."""
    if not scene.links:
        return ["No words are linked."]
    a, b = ([shorten(word.form, 30) for word in text.words] for text in (scene.a, scene.b))
    links = list(scene.links)
    if len(links) > _LINKS_SHOWN:
        passage = set(scene.passages[scene.worst_passage].a)
        links = [k for k in links if k.a in passage and a[k.a].lower() != b[k.b].lower()]
        links = links[:_LINKS_SHOWN]
    width_a = max((len(a[link.a]) for link in links), default=0)
    width_b = max((len(b[link.b]) for link in links), default=0)
    lines = ["Links (--- one-to-one, - - one-to-many)"]
    for link in links:
        line = "---" if link.kind == ONE_TO_ONE else "- -"
        lines.append(f"  {a[link.a]:>{width_a}} {line} {b[link.b]:<{width_b}}  {link.weight:.2f}")
    if rest := len(scene.links) - len(links):
        lines.append(f"  {rest:,} links are left out. --json and --svg have all.")
    return lines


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
