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
    """Return the comparison under those wishes that can be met. The others change nothing."""

    def under(constraints: Constraints) -> Comparison:
        if not constraints:
            return free
        return replace(free, pair=replace(free.pair, constraints=constraints))

    tried = under(within_texts(free, wishes))
    constraints = tried.pair.constraints
    met = {
        link: is_forced
        for link, is_forced in constraints.items()
        if not (is_forced and obstacle(tried, link))
    }
    return tried if met == constraints else under(met)


def within_texts(comparison: Comparison, wishes: Constraints) -> Constraints:
    """Return the wishes whose two positions exist in the texts."""
    a, b = comparison.texts
    return {
        (in_a, in_b): is_forced
        for (in_a, in_b), is_forced in wishes.items()
        if 0 <= in_a < len(a.words) and 0 <= in_b < len(b.words)
    }


def obstacle(comparison: Comparison, link: tuple[int, int], word_measure: str | None = None) -> str:
    """Return why a forced link is not among the links, or "" if it is."""
    in_a, in_b = link
    pair = comparison.pair
    alignment = comparison.alignment(word_measure)
    if any((made.a, made.b) == link for made in alignment.links):
        return ""

    a, b = comparison.texts
    if in_a not in alignment.rows:
        return _why_not_linkable(a, in_a)
    if in_b not in alignment.columns:
        return _why_not_linkable(b, in_b)

    is_learned = (word_measure or comparison.model.word_measure) == LEARNED
    if is_learned and not any(in_a in passage.a and in_b in passage.b for passage in pair.passages):
        return "the words are in different passages, and links stay within a passage"
    forced = [other for other, is_forced in pair.constraints.items() if is_forced and other != link]
    if any(other_a == in_a or other_b == in_b for other_a, other_b in forced):
        return "one of the words is taken by another forced link"
    return "the words are too far apart in texts this long"


def _why_not_linkable(text: Text, position: int) -> str:
    reason = "has become an arc's label" if position in text.collapsed else "is punctuation"
    return f"“{text.words[position].form}” {reason}, and only the graph's words are linked"


class Moved(NamedTuple):
    """What differs between two comparisons."""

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
    """Return the links and contributions that differ. `name` gives the label of a linked word."""

    def links(comparison: Comparison) -> Counter[str]:
        pair = comparison.pair
        names_a = [name(pair.a, word) for word in pair.a.words]
        names_b = [name(pair.b, word) for word in pair.b.words]
        made = comparison.alignment(word_measure).links
        return Counter(f"{names_a[link.a]} – {names_b[link.b]}" for link in made)

    old_links, new_links = links(before), links(now)
    old, new = _shown_parts(before), _shown_parts(now)
    titles = [title for title in {**old, **new} if old[title] != new[title]]
    titles.sort(key=lambda title: -abs(new[title] - old[title]))
    return Moved(
        lost_links=list((old_links - new_links).elements()),
        new_links=list((new_links - old_links).elements()),
        contributions=[(title, old[title] / 100, new[title] / 100) for title in titles],
    )


def _shown_parts(comparison: Comparison) -> Counter[str]:
    """Return each part's contribution in hundredths, by its title.

    The reader's parts are summed for each kind of difference, since their phrases change.
    """
    shown = Counter(Baseline=hundredths(comparison.explanation.baseline))
    for title, parts in breakdown(comparison).items():
        if parts[0].family == "reader":
            shown[title] += hundredths(total(parts))
        else:
            for part in parts:
                shown[part.title] += hundredths(part.contribution)
    return shown
