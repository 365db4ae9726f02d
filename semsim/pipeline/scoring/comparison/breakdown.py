"""A score's contributions in groups, as the pages and the terminal show them."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from operator import itemgetter

from semsim.core.difference import KIND_TITLES, Difference
from semsim.pipeline.measures import FAMILIES
from semsim.pipeline.scoring.comparison.comparison import Comparison
from semsim.pipeline.scoring.comparison.costs import pricing_features
from semsim.pipeline.scoring.comparison.rounding import apportion, hundredths
from semsim.pipeline.scoring.models import Contribution
from semsim.pipeline.scoring.models.model import ADJUSTMENT

Groups = dict[str, list[Contribution]]
"""Contributions by the title of their group."""

_MOST_WORDS_NAMED = 5
"""How many words outside all differences get a line to themselves."""

_LEAST_COST_NAMED = 0.005
"""A word that costs less would be printed as 0.00."""

_ROUNDING = Contribution(
    name="rounding",
    family=ADJUSTMENT,
    value=0,
    contribution=0,
    title="Rounding",
    meaning="What rounding each cost to two decimals leaves over.",
)


def breakdown(comparison: Comparison) -> Groups:
    """Return the contributions in groups, the weightiest first and adjustments last.

    Absent changes are left out. Contributions have two decimals. With the baseline as printed, they
    add up to the score as printed. A difference keeps its own rounded cost, so the other parts take
    the remainder.
    """
    priced, others = _priced_and_others(comparison)
    explanation = comparison.explanation
    unassigned = hundredths(explanation.score) - hundredths(explanation.baseline)
    unassigned -= sum(hundredths(total(parts)) for parts in priced.values())
    shares = apportion([total(parts) for parts in others.values()], unassigned)

    groups = dict(priced)
    for (title, parts), share in zip(others.items(), shares, strict=True):
        groups[title] = groups.get(title, []) + _rounded(parts, share)
    if remainder := unassigned - sum(shares):
        groups[_ROUNDING.title] = [replace(_ROUNDING, contribution=remainder / 100)]

    def place(title: str) -> tuple[bool, float]:
        is_adjustment = groups[title][0].family not in FAMILIES
        return is_adjustment, -abs(total(groups[title]))

    return {title: groups[title] for title in sorted(groups, key=place)}


def total(contributions: Sequence[Contribution]) -> float:
    return sum(part.contribution for part in contributions)


def _rounded(parts: Sequence[Contribution], share: int) -> list[Contribution]:
    """Return the parts with two decimals, so that they add up to `share` hundredths."""
    amounts = apportion([part.contribution for part in parts], share)
    return [
        replace(part, contribution=amount / 100)
        for part, amount in zip(parts, amounts, strict=True)
    ]


def _priced_and_others(comparison: Comparison) -> tuple[Groups, Groups]:
    """Return the parts that are costs of differences, rounded as those are, and the exact rest."""
    priced: Groups = {}
    others: Groups = {}
    forgiven = 0.0  # where the score was kept on its scale, the differences' costs have shrunk
    paid_by = [
        (difference, pricing_features(comparison.pair, difference.kind))
        for difference in comparison.differences
    ]
    for part in _parts_to_show(comparison):
        title = _group_title(part)
        differences = [difference for difference, features in paid_by if part.name in features]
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


def _parts_to_show(comparison: Comparison) -> list[Contribution]:
    """Return all parts but those of absent changes, the weightiest first and adjustments last."""
    parts = []
    for part in comparison.explanation.contributions:
        family = FAMILIES.get(part.family)
        is_absent_change = family is not None and family.counts_changes and not part.value
        if not is_absent_change:
            parts.append(part)
    return sorted(parts, key=lambda part: (part.family == ADJUSTMENT, -abs(part.contribution)))


def _group_title(part: Contribution) -> str:
    if part.family == "reader":
        return KIND_TITLES.get(part.name.removesuffix("_cost"), part.title)
    if part.family in FAMILIES:
        return FAMILIES[part.family].title
    return part.title


def _by_difference(part: Contribution, differences: Sequence[Difference]) -> list[Contribution]:
    """Return one of the reader's measures split over its differences, or any other one whole."""
    costs = [hundredths(difference.cost) for difference in differences]
    if part.family != "reader":
        return [replace(part, contribution=-sum(costs) / 100)]
    return [
        replace(part, title=difference.text, meaning="", contribution=-cost / 100)
        for difference, cost in zip(differences, costs, strict=True)
    ]


def _by_word(comparison: Comparison, part: Contribution) -> list[Contribution]:
    """Return what the reader takes for other wording, split over the words in no difference."""
    words = sorted(_costs_of_unchanged_words(comparison), key=itemgetter(1), reverse=True)
    named = [
        (title, cost) for title, cost in words[:_MOST_WORDS_NAMED] if cost >= _LEAST_COST_NAMED
    ]
    rest = sum(cost for _, cost in words[len(named) :])
    shares = [*named, ("All other words", rest)]
    whole = sum(cost for _, cost in shares)
    if not whole:
        return [part]
    return [
        replace(part, title=title, meaning="", contribution=part.contribution * cost / whole)
        for title, cost in shares
    ]


def _costs_of_unchanged_words(comparison: Comparison) -> Iterator[tuple[str, float]]:
    """Yield a title and the reader's cost for each word that is in no difference."""
    changes = comparison.pair.changes
    changed_in_a = {position for change in changes for position in change.a}
    changed_in_b = {position for change in changes for position in change.b}
    word_costs = comparison.pair.findings.word_costs or ()
    sides = zip("AB", comparison.texts, word_costs, (changed_in_a, changed_in_b), strict=True)
    for side, text, costs, changed in sides:
        for word in text.words:
            if word.position not in changed:
                yield f"“{word.form}” in {side}", float(costs[word.position])
