"""What moved between two comparisons."""

from collections import Counter
from typing import NamedTuple

from semsim.comparison import Comparison


class Moved(NamedTuple):
    lost_links: list[str]
    new_links: list[str]
    contributions: list[tuple[str, float, float]]
    """Each feature's title, and what it added before and adds now; the largest move first."""


def moved(before: Comparison, now: Comparison, word_measure: str | None = None) -> Moved:
    def links(comparison: Comparison) -> Counter[str]:
        a, b = (text.words for text in comparison.texts)
        return Counter(
            f"{a[k.a].form} – {b[k.b].form}" for k in comparison.alignment(word_measure).links
        )

    old, new = (
        {"Baseline": c.explanation.baseline}
        | {p.title: p.contribution for p in c.explanation.contributions}
        for c in (before, now)
    )
    parts = [(title, old.get(title, 0.0), new.get(title, 0.0)) for title in old | new]
    return Moved(
        list((links(before) - links(now)).elements()),
        list((links(now) - links(before)).elements()),
        sorted((p for p in parts if abs(p[2] - p[1]) >= 0.005), key=lambda p: -abs(p[2] - p[1])),
    )
