"""Quantities that changed."""

from semsim.core.difference import Change
from semsim.core.text import Word
from semsim.differences.sides import SUSPECT, Run, Side
from semsim.lang.en.quantities import Quantity


def changed_quantities(a: Side, b: Side) -> list[Change]:
    """Two quantities in one place that differ are a change, whatever the evidence says."""
    changes = []
    for own, other, nearness in paired_quantities(a, b):
        is_in_b = any(own.equals(quantity) for quantity in b.language.quantities(b.text))
        is_in_a = any(other.equals(quantity) for quantity in a.language.quantities(a.text))
        if is_in_a or is_in_b or own.is_in_code or other.is_in_code:
            continue
        are_measures = own.unit and other.unit and a.in_same_slot(own.words[-1], other.words[-1])
        if are_measures or (nearness > 0 and not (own.is_loose or other.is_loose)):
            a.mark_as_certain(own.words, other.words)
        if min(a.probability(own.words), b.probability(other.words)) >= SUSPECT:
            a.explain(own.words)
            b.explain(other.words)
            changes.append(a.change("number", own.words, other.words))
    return changes


def is_another_quantity(a: Side, own: Run, others: Run) -> bool:
    """Also another unit, or another period that it is for, as in 900 euros a month."""
    units, values = [], []
    for side, words in ((a, own), (a.other, others)):
        plain = [q for q in side.language.quantities(side.text) if not q.is_in_code]
        near = [w for w in words if any(0 <= w.position - q.words[-1].position < 3 for q in plain)]
        units.append(set(filter(None, map(side.language.unit, near))))
        values.append([q for q in plain if not q.is_loose and not set(words).isdisjoint(q.words)])
    if all(units) and units[0] != units[1] and not all(values):
        return True
    return all(values) and not any(x.equals(y) for x in values[0] for y in values[1])


def paired_quantities(a: Side, b: Side) -> list[tuple[Quantity, Quantity, float]]:
    """Each quantity of A with the one that stands for it in B, and how near their places are."""
    left, right = a.language.quantities(a.text), b.language.quantities(b.text)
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
