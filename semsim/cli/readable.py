"""A result as text for a terminal."""

import re

from semsim.api.result import Result
from semsim.comparison import Comparison, breakdown, total
from semsim.core.matching import ONE_TO_ONE
from semsim.render.typography import shorten, signed, told

_FEATURES_SHOWN = 3
_CONTROLS = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]")


def describe(comparison: Comparison, result: Result) -> str:
    changes = [f"* {told(difference)}" for difference in result.differences]
    sections = [
        [comparison.headline],
        changes,
        _links(result),
        _contributions(comparison, result),
        [result.signature],
    ]
    return printable("\n\n".join("\n".join(lines) for lines in sections if lines))


def printable(text: str) -> str:
    """Without the control characters by which a text could steer the terminal."""
    return _CONTROLS.sub("\ufffd", text)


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
    return [*lines, f"  {result.score:5.2f}  Score"]
