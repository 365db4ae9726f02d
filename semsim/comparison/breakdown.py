"""A score's contributions in groups, as the pages and the terminal show them."""

from collections.abc import Sequence
from dataclasses import replace

from semsim.comparison.comparison import Comparison
from semsim.core.difference import KIND_TITLES
from semsim.measures import FAMILIES
from semsim.models import Contribution

_WORDS_NAMED, _LEAST_NAMED = 5, 0.005


def breakdown(comparison: Comparison) -> dict[str, list[Contribution]]:
    """The weightiest group first, and adjustments last. Absent changes are left out."""
    groups: dict[str, list[Contribution]] = {}
    for part in sorted(comparison.explanation.contributions, key=lambda p: -abs(p.contribution)):
        family = FAMILIES.get(part.family)
        if family and family.counts_changes and not part.value:
            continue
        if part.family == "reader":
            title = KIND_TITLES.get(part.name.removesuffix("_cost"), part.title)
            groups[title] = _by_phrase(comparison, part)
        else:
            groups.setdefault(family.title if family else part.title, []).append(part)

    def place(title: str) -> tuple[bool, float]:
        return groups[title][0].family not in FAMILIES, -abs(total(groups[title]))

    return {title: groups[title] for title in sorted(groups, key=place)}


def total(contributions: Sequence[Contribution]) -> float:
    return sum(part.contribution for part in contributions)


def _by_phrase(comparison: Comparison, part: Contribution) -> list[Contribution]:
    """One of the reader's measures, split over its differences or else over its words."""
    kind, pair = part.name.removesuffix("_cost"), comparison.pair
    shares = [(d.text, d.cost) for d in comparison.differences if d.kind == kind]
    if not shares:
        for side, text, costs in zip(
            "AB", comparison.texts, pair.account.word_costs or (), strict=True
        ):
            taken = {k for change in pair.changes for k in getattr(change, side.lower())}
            words = [word for word in text.words if word.position not in taken]
            shares += [(f"“{word.form}” in {side}", float(costs[word.position])) for word in words]
        shares.sort(key=lambda share: -share[1])
        named = sum(cost >= _LEAST_NAMED for _, cost in shares[:_WORDS_NAMED])
        shares[named:] = [("All other words", sum(cost for _, cost in shares[named:]))]
    whole = sum(cost for _, cost in shares)
    if not whole:
        return [part]
    return [
        replace(
            part, title=title, meaning="", value=cost, contribution=part.contribution * cost / whole
        )
        for title, cost in shares
    ]
