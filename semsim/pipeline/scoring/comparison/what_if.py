"""A comparison with forced and forbidden links, and what moved between two comparisons."""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from semsim.core.lexicon import LEARNED
from semsim.core.link import Constraints
from semsim.core.text import Text, Word
from semsim.pipeline.scoring.comparison import Comparison, breakdown, total
from semsim.pipeline.scoring.comparison.rounding import hundredths


def constrained(free: Comparison, wishes: Constraints) -> Comparison:
    """With those wishes that can be met. The others leave the score alone."""

    def under(constraints: Constraints) -> Comparison:
        if not constraints:
            return free
        return Comparison(free.model, replace(free.pair, constraints=constraints))

    tried = under(within_texts(free, wishes))
    constraints = tried.pair.constraints
    met = {
        link: is_forced
        for link, is_forced in constraints.items()
        if not (is_forced and obstacle(tried, link))
    }
    return tried if met == constraints else under(met)


def within_texts(comparison: Comparison, wishes: Constraints) -> Constraints:
    a, b = (len(text.words) for text in comparison.texts)
    return {(i, j): is_forced for (i, j), is_forced in wishes.items() if 0 <= i < a and 0 <= j < b}


def obstacle(comparison: Comparison, link: tuple[int, int], word_measure: str | None = None) -> str:
    """Why a forced link is not among the links; empty if it is."""
    alignment, pair = comparison.alignment(word_measure), comparison.pair
    if any(made[:2] == link for made in alignment.links):
        return ""
    for text, position, linkable in zip(
        comparison.texts, link, (alignment.rows, alignment.columns), strict=True
    ):
        if position not in linkable:
            what = "has become an arc's label" if position in text.collapsed else "is punctuation"
            return f"“{text.words[position].form}” {what}, and only the graph's words are linked"
    is_learned = (word_measure or comparison.model.word_measure) == LEARNED
    if is_learned and not any(link[0] in p.a and link[1] in p.b for p in pair.passages):
        return "the words are in different passages, and links stay within a passage"
    forced = [other for other, is_forced in pair.constraints.items() if is_forced and other != link]
    if any(other[0] == link[0] or other[1] == link[1] for other in forced):
        return "one of the words is taken by another forced link"
    return "the words are too far apart in texts this long"


class Moved(NamedTuple):
    lost_links: list[str]
    new_links: list[str]
    contributions: list[tuple[str, float, float]]
    """Each part's title, and what it added before and adds now; the largest move first."""


def moved(
    before: Comparison,
    now: Comparison,
    word_measure: str | None = None,
    name: Callable[[Text, Word], str] = lambda text, word: text.typed.words[word.position].form,
) -> Moved:
    def links(comparison: Comparison) -> Counter[str]:
        texts = comparison.pair.a, comparison.pair.b
        a, b = ([name(text, word) for word in text.words] for text in texts)
        return Counter(f"{a[k.a]} – {b[k.b]}" for k in comparison.alignment(word_measure).links)

    old, new = _shown_parts(before), _shown_parts(now)
    titles = [title for title in {**old, **new} if old[title] != new[title]]
    titles.sort(key=lambda title: -abs(new[title] - old[title]))
    return Moved(
        list((links(before) - links(now)).elements()),
        list((links(now) - links(before)).elements()),
        [(title, old[title] / 100, new[title] / 100) for title in titles],
    )


def _shown_parts(comparison: Comparison) -> Counter[str]:
    """In hundredths: each feature, or each of the reader's kinds, since its phrases change."""
    shown = Counter(Baseline=hundredths(comparison.explanation.baseline))
    for title, parts in breakdown(comparison).items():
        if parts[0].family == "reader":
            shown[title] += hundredths(total(parts))
        else:
            for part in parts:
                shown[part.title] += hundredths(part.contribution)
    return shown
