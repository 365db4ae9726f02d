"""Quantities that changed."""

from semsim.core.difference import Change
from semsim.core.text import Word
from semsim.lang.en.quantities import Quantity, quantities_in
from semsim.lang.en.rules.correspondence import Side


def changed_numbers(a: Side, b: Side) -> list[Change]:
    changes = []
    for own, other, _ in paired_quantities(a, b):
        a.explain(own.words)
        b.explain(other.words)
        if not own.equals(other):
            changes.append(a.change("number", own.words, other.words))
    return changes


def paired_quantities(a: Side, b: Side) -> list[tuple[Quantity, Quantity, float]]:
    """Each quantity of A with the one that stands for it in B, and how near their places are."""
    left, right = quantities_in(a.text), quantities_in(b.text)
    if all(quantity.is_loose and quantity.words[0].tag == "DT" for quantity in left + right):
        return []
    options = []
    for i, own in enumerate(left):
        for j, other in enumerate(right):
            nearness, equal = _nearness(a, own, other), own.equals(other)
            if _may_pair(own, other, nearness, equal):
                # The same thing counted outweighs the same value: 3 cats, 5 dogs; 5 cats, 3 dogs.
                worth = nearness + 2.5 * equal - 1.5 * (own.is_loose + other.is_loose)
                options.append((-worth, abs(i - j), i, j, nearness))
    paired, used_left, used_right = [], set(), set()
    for *_, i, j, nearness in sorted(options):
        if i not in used_left and j not in used_right:
            used_left.add(i)
            used_right.add(j)
            paired.append((left[i], right[j], nearness))
    return paired


def _may_pair(own: Quantity, other: Quantity, nearness: float, equal: bool) -> bool:
    if equal:
        return True
    if own.is_loose or other.is_loose:
        articles = sum(q.words[0].tag == "DT" and not q.unit for q in (own, other))
        return nearness >= (3 if articles else 1)
    same_dimension = (own.unit and own.unit.dimension) == (other.unit and other.unit.dimension)
    return nearness > 0 or same_dimension


def _counted(side: Side, quantity: Quantity) -> Word | None:
    last = quantity.words[-1]
    is_modifier = last.relation in ("nummod", "det", "amod", "compound")
    return (
        side.words[last.head]
        if is_modifier and side.words[last.head] not in quantity.words
        else None
    )


def _nearness(side: Side, own: Quantity, other: Quantity) -> float:
    """3 if the two count the same thing, and 1 if they only stand in the same place."""
    thing, other_thing = _counted(side, own), _counted(side.other, other)
    if thing and other_thing and side.counterpart(thing) == other_thing:
        return 3
    if own.unit and other.unit and own.unit.dimension == other.unit.dimension:
        return 1
    return any(side.in_same_slot(x, y) for x in own.words for y in other.words)
