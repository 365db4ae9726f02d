"""Finds the quantities and limits that changed, and the numbers that a source does not back."""

from collections.abc import Iterator
from itertools import product

from semsim.core.block import Block
from semsim.core.difference import CRITICAL, MAJOR, Change
from semsim.core.parsed_pair import ParsedPair
from semsim.core.quantity import CLOCK, WEEKDAY, Quantity, Unit
from semsim.pipeline.differences.quantity_pairing import (
    SAME_SLOT_AND_DIMENSION,
    SAME_THING,
    QuantityPair,
    are_comparable,
    is_an_article,
    paired_quantities,
)
from semsim.pipeline.differences.sides import SUSPECT, Run, Side, positions

LEAST_COST_OF_A_QUANTITY = 1.5
"""The points that a passage loses for a number or a limit that has certainly changed."""
_LOWER_LIMITS = ("lower", "above")
"""The limits that allow larger numbers. The others allow smaller ones."""
_INCLUSIVE = {"above": "lower", "below": "upper"}
"""For each strict limit, the one that includes its number."""
_FARTHEST_UNIT = 2
"""The most words by which a unit follows its number, as `month` does in `€900 a month`."""


def changed_quantities(a: Side, b: Side) -> list[Change]:
    """Take and return the changed quantities and limits.

    Two quantities in one place that differ are a change, whatever the evidence says.
    """
    changes = []
    for pair in paired_quantities(a, b):
        if not pair.a.equals(pair.b):
            if change := _changed_value(a, b, pair):
                changes.append(change)
            continue
        if a.is_exact and not pair.is_loose:
            a.take(pair.a.words)  # so that no other word is said to have become it
            b.take(pair.b.words)
        if pair.nearness and _has_another_limit(a, b, pair):
            changes.append(_changed_limit(a, b, pair))
    return changes


def _changed_value(a: Side, b: Side, pair: QuantityPair) -> Change | None:
    """Take two unequal quantities and return their change, if it is certain or suspected."""
    in_a, in_b, nearness = pair
    if in_a.is_in_code or in_b.is_in_code:
        return None
    if _ends_just_before(in_a, in_b) or _ends_just_before(in_b, in_a):
        return None
    is_one_against_several = nearness == SAME_THING and _is_one(in_a) != _is_one(in_b)
    if not is_one_against_several:
        is_elsewhere = any(map(in_a.equals, b.quantities)) or any(map(in_b.equals, a.quantities))
        if is_elsewhere and (pair.is_loose or nearness < SAME_THING):
            return None
    is_near = nearness == SAME_SLOT_AND_DIMENSION or (nearness and not pair.is_loose)
    if is_near or is_one_against_several:
        a.mark_as_certain(in_a.words, in_b.words)
    if min(a.probability(in_a.words), b.probability(in_b.words)) < SUSPECT:
        return None
    a.take(in_a.phrase)
    b.take(in_b.phrase)
    is_a_name = in_a.unit == WEEKDAY and a.name_class(in_a.words[0])
    return a.change("entity" if is_a_name else "number", in_a.phrase, in_b.phrase)


def _ends_just_before(inclusive: Quantity, strict: Quantity) -> bool:
    """Return whether two limits allow the same whole numbers: 11 or under, and under 12."""
    if not _takes_in_the_boundary(inclusive, strict):
        return False
    step = -1 if strict.limit in _LOWER_LIMITS else 1
    is_same_unit = inclusive.unit == strict.unit or None in (inclusive.unit, strict.unit)
    return is_same_unit and strict.value.is_integer() and inclusive.value + step == strict.value


def _is_one(quantity: Quantity) -> bool:
    """Return whether it is an article right before what it counts, unlike that of `a few days`."""
    if not (is_an_article(quantity) and quantity.counted):
        return False
    return quantity.counted.position == quantity.words[0].position + 1


def _has_another_limit(a: Side, b: Side, pair: QuantityPair) -> bool:
    """Return whether one number has two different limits, and nothing else may make up for that.

    Other words may reverse a limit again, as in `Nobody under 18` and `Only those over 18`.
    """
    if not (pair.a.limit and pair.b.limit) or pair.a.limit == pair.b.limit or pair.is_loose:
        return False
    sides = (a, pair.a), (b, pair.b)
    for side, quantity in sides:
        limits = {same.limit for same in side.quantities if same.limit and same.equals(quantity)}
        if len(limits) > 1:
            return False
    if _takes_in_the_boundary(pair.a, pair.b) or _takes_in_the_boundary(pair.b, pair.a):
        return True
    negator_counts = []
    for side, quantity in sides:
        rest = [
            word
            for word in side.words
            if word.sentence == quantity.words[0].sentence
            and word not in quantity.limit_words + quantity.words
        ]
        has_its_like = side.partners if side.is_translated else side.is_kept
        if not all(has_its_like(word) for word in rest if word.pos in ("VERB", "ADJ")):
            return False
        negator_counts.append(sum(map(side.language.is_negator, rest)))
    return negator_counts[0] == negator_counts[1]


def _takes_in_the_boundary(first: Quantity, second: Quantity) -> bool:
    """Return whether the first names the number that the second leaves out: 8 or under, under 8.

    `At least 100` does not, since reports use it and `over 100` for the same count.
    """
    return first.names_its_boundary and first.limit == _INCLUSIVE.get(second.limit)


def _changed_limit(a: Side, b: Side, pair: QuantityPair) -> Change:
    """Take the words of two limits and return their change. A reversed limit is critical."""
    in_a, in_b = pair.a.limit_words, pair.b.limit_words
    a.mark_as_certain(in_a, in_b)
    a.take(in_a)
    b.take(in_b)
    is_reversed = (pair.a.limit in _LOWER_LIMITS) != (pair.b.limit in _LOWER_LIMITS)
    return a.change("relation", in_a, in_b)._replace(
        severity=CRITICAL if is_reversed else MAJOR, least_cost=LEAST_COST_OF_A_QUANTITY
    )


def with_whole_quantities(changes: list[Change], a: Side, b: Side) -> list[Change]:
    """Return the changes so that none holds only a part of a quantity, and no two share one."""
    widened: list[Change] = []
    for change in changes:
        if change.focus:
            widened.append(change)
            continue
        change = change._replace(a=_widened(a, change.a), b=_widened(b, change.b))
        for index, earlier in enumerate(widened):
            overlaps = set(earlier.a) & set(change.a) or set(earlier.b) & set(change.b)
            if overlaps and not earlier.focus:
                widened[index] = _joined(earlier, change)
                break
        else:
            widened.append(change)
    return widened


def _widened(side: Side, places: tuple[int, ...]) -> tuple[int, ...]:
    """Return the positions with those of every quantity that they touch."""
    words = side.at(places)
    touched = [
        quantity
        for quantity in side.quantities
        if not quantity.is_loose and _is_among(quantity, words)
    ]
    return positions(words + [word for quantity in touched for word in quantity.phrase])


def _joined(earlier: Change, later: Change) -> Change:
    """Return one change with the words of both. The earlier gives the kind if it has two sides."""
    leading = earlier if earlier.a and earlier.b else later
    return leading._replace(
        a=tuple(sorted({*earlier.a, *later.a})), b=tuple(sorted({*earlier.b, *later.b}))
    )


def _is_among(quantity: Quantity, words: Run) -> bool:
    return not set(words).isdisjoint(quantity.words)


def is_another_quantity(a: Side, in_a: Run, in_b: Run) -> bool:
    """Return whether the words state different values, or different units or periods of one."""
    values_a, values_b = _quantities_among(a, in_a), _quantities_among(a.other, in_b)
    units_a, units_b = _units_among(a, in_a), _units_among(a.other, in_b)
    if units_a and units_b and units_a != units_b and not (values_a and values_b):
        return True
    rivals = [(old, new) for old, new in product(values_a, values_b) if are_comparable(old, new)]
    return bool(rivals) and not any(old.equals(new) for old, new in rivals)


def _quantities_among(side: Side, words: Run) -> list[Quantity]:
    return [
        quantity
        for quantity in side.quantities
        if not (quantity.is_in_code or quantity.is_loose) and _is_among(quantity, words)
    ]


def _units_among(side: Side, words: Run) -> set[Unit]:
    """Return the units that the words name at the end of a quantity, or just after it."""
    ends = [quantity.words[-1].position for quantity in side.quantities if not quantity.is_in_code]
    near = [
        word for word in words if any(0 <= word.position - end <= _FARTHEST_UNIT for end in ends)
    ]
    return set(filter(None, map(side.language.unit, near)))


def misstates_a_quantity(texts: ParsedPair) -> bool:
    """Return whether A has a number of B only with another sign, unit, limit or place in a range.

    A network sees the same digits in both, and takes them for agreement. Times have a check of
    their own.
    """
    if unbacked_limits(texts):
        return True
    source = texts.language.quantities(texts.a)
    firm = [given for given in source if not (given.is_loose or given.is_in_code)]
    return any(
        abs(given.value) == abs(claimed.value)
        for claimed in _unexplained_numbers(texts, texts)
        if claimed.unit != CLOCK
        for given in firm
    )


def _claimed_limits(texts: ParsedPair) -> Iterator[tuple[Quantity, list[Quantity]]]:
    """Yield each quantity of B that has a limit, with the equal quantities of A, if A has any."""
    source = texts.language.quantities(texts.a)
    for claimed in texts.language_of_b.quantities(texts.b):
        if not claimed.limit:
            continue
        if same := [given for given in source if given.equals(claimed)]:
            yield claimed, same


def unbacked_limits(texts: ParsedPair) -> list[Change]:
    """Return the limits of B that end on the other side of their number than all of A's do."""
    changes = []
    for claimed, same in _claimed_limits(texts):
        if all(_has_another_boundary(claimed, given) for given in same):
            in_a, in_b = (positions(each.limit_words + each.words) for each in (same[0], claimed))
            changes.append(Change("relation", in_a, in_b))
    return changes


def _has_another_boundary(claimed: Quantity, given: Quantity) -> bool:
    """Return whether the claim adds the number to the source's limit, or takes it out.

    `At least 50` does not back `more than 50`, and `under 8` does not back `8 or under`.
    """
    return given.limit == _INCLUSIVE.get(claimed.limit) or _takes_in_the_boundary(claimed, given)


def restates_a_limit(texts: ParsedPair) -> bool:
    """Return whether B puts a limit on a number that A has only with another limit, or none."""
    for claimed, same in _claimed_limits(texts):
        if claimed.limit not in {given.limit for given in same}:
            return True
    return False


def limits_the_same_number(texts: ParsedPair) -> bool:
    """Return whether B puts a limit on a number on which A has one too."""
    return any(given.limit for _, same in _claimed_limits(texts) for given in same)


def has_an_unexplained_number(claim: ParsedPair, texts: ParsedPair) -> bool:
    """Return whether the claim has a number that no source, question or working gives."""
    return bool(_unexplained_numbers(claim, texts))


def _unexplained_numbers(claim: ParsedPair, texts: ParsedPair) -> list[Quantity]:
    source_language, claim_language = texts.pipeline.languages
    return [
        claimed
        for claimed in claim_language.quantities(claim.b)
        if not (claimed.is_loose or claimed.is_in_code)
        and claimed.words[0].position not in claim.computed
        and not any(map(claimed.equals, source_language.quantities(texts.a)))
    ]


def misquotes_a_cell(claim: ParsedPair, texts: ParsedPair) -> bool:
    """Return whether the claim names the row and column of a number, but has an unknown one."""
    source = texts.a
    said = {word.lemma for word in claim.b.words} | {word.lower for word in claim.b.words}

    def is_named(block: Block) -> bool:
        words = [source.words[position] for position in block.words]
        return any(word.lemma in said or word.lower in said for word in words if not word.is_stop)

    cells = (block for block in source.blocks if block.kind == "cell" and len(block.context) > 1)
    is_about_a_cell = any(
        source.words[cell.words[-1]].pos == "NUM"
        and all(is_named(source.blocks[header]) for header in cell.context[-2:])
        and not is_named(cell)
        for cell in cells
    )
    return is_about_a_cell and has_an_unexplained_number(claim, texts)


def invents_a_time(claim: ParsedPair, texts: ParsedPair) -> bool:
    """Return whether the claim has a time of day that is none of those in the whole source."""
    source_language, claim_language = texts.pipeline.languages
    times = [
        time
        for time in claim_language.quantities(claim.b)
        if time.unit == CLOCK and not time.is_loose and time.words[0].position not in claim.computed
    ]
    if not times:
        return False
    source = source_language.quantities(texts.a)
    if not any(given.unit == CLOCK for given in source):
        return False
    return not all(any(map(time.equals, source)) for time in times)
