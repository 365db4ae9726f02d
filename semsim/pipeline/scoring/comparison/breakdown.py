"""A score's contributions in groups, as the pages and the terminal show them."""

from collections.abc import Sequence
from dataclasses import replace

from semsim.core.difference import KIND_TITLES, Difference
from semsim.pipeline.measures import FAMILIES
from semsim.pipeline.scoring.comparison.comparison import Comparison
from semsim.pipeline.scoring.comparison.costs import pricing_features
from semsim.pipeline.scoring.comparison.rounding import apportion, hundredths
from semsim.pipeline.scoring.models import Contribution
from semsim.pipeline.scoring.models.model import ADJUSTMENT

Groups = dict[str, list[Contribution]]

_WORDS_NAMED, _LEAST_NAMED = 5, 0.005
_ROUNDING = Contribution(
    "rounding", ADJUSTMENT, 0, 0, "Rounding", "What rounding each cost to two decimals leaves over."
)


def breakdown(comparison: Comparison) -> Groups:
    """The weightiest group first, and adjustments last. Absent changes are left out.

    Contributions have two decimals. With the baseline as printed, they add up to the score as
    printed. A difference keeps its own rounded cost, so the other parts take the remainder.
    """
    priced, others = _priced_and_others(comparison)
    explanation = comparison.explanation
    left = hundredths(explanation.score) - hundredths(explanation.baseline)
    left -= sum(hundredths(total(parts)) for parts in priced.values())
    shares = apportion([total(parts) for parts in others.values()], left)
    groups = dict(priced)
    for (title, parts), share in zip(others.items(), shares, strict=True):
        amounts = apportion([part.contribution for part in parts], share)
        rounded = [replace(p, contribution=n / 100) for p, n in zip(parts, amounts, strict=True)]
        groups[title] = groups.get(title, []) + rounded
    if remainder := left - sum(shares):
        groups[_ROUNDING.title] = [replace(_ROUNDING, contribution=remainder / 100)]

    def place(title: str) -> tuple[bool, float]:
        return groups[title][0].family not in FAMILIES, -abs(total(groups[title]))

    return {title: groups[title] for title in sorted(groups, key=place)}


def total(contributions: Sequence[Contribution]) -> float:
    return sum(part.contribution for part in contributions)


def _priced_and_others(comparison: Comparison) -> tuple[Groups, Groups]:
    """The parts that are the costs of differences, rounded as those are; and the rest, exact."""
    priced: Groups = {}
    others: Groups = {}
    forgiven = 0.0  # where the score was kept on its scale, the differences' costs have shrunk
    features = [(d, pricing_features(comparison.pair, d.kind)) for d in comparison.differences]
    by_weight = sorted(comparison.explanation.contributions, key=lambda p: -abs(p.contribution))
    for part in sorted(by_weight, key=lambda part: part.family == ADJUSTMENT):
        family = FAMILIES.get(part.family)
        if family and family.counts_changes and not part.value:
            continue
        title = family.title if family else part.title
        if part.family == "reader":
            title = KIND_TITLES.get(part.name.removesuffix("_cost"), part.title)
        differences = [d for d, names in features if part.name in names]
        if any(difference.cost for difference in differences):
            priced.setdefault(title, []).extend(_by_difference(part, differences))
            forgiven += part.contribution + sum(difference.cost for difference in differences)
        elif part.family == ADJUSTMENT:
            others[title] = [replace(part, contribution=part.contribution + forgiven)]
        elif part.family == "reader" and not differences:
            others[title] = _by_word(comparison, part)
        else:
            others.setdefault(title, []).append(part)
    return priced, others


def _by_difference(part: Contribution, differences: Sequence[Difference]) -> list[Contribution]:
    """The reader's measures are split over their differences. Others stay whole."""
    if part.family != "reader":
        return [replace(part, contribution=-sum(hundredths(d.cost) for d in differences) / 100)]
    return [
        replace(part, title=d.text, meaning="", contribution=-hundredths(d.cost) / 100)
        for d in differences
    ]


def _by_word(comparison: Comparison, part: Contribution) -> list[Contribution]:
    """What the reader takes for other wording, split over the words that are in no difference."""
    pair = comparison.pair
    shares: list[tuple[str, float]] = []
    for side, text, costs in zip(
        "AB", comparison.texts, pair.findings.word_costs or (), strict=True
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
        replace(part, title=title, meaning="", contribution=part.contribution * cost / whole)
        for title, cost in shares
    ]
