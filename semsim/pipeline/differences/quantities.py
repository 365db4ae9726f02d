"""Pairs the quantities of two texts, and finds those that changed."""

from itertools import product

from semsim.core.block import Block
from semsim.core.difference import CRITICAL, MAJOR, Change
from semsim.core.parsed_pair import ParsedPair
from semsim.core.quantity import CLOCK, DATE, WEEKDAY, Quantity
from semsim.pipeline.differences.sides import SUSPECT, Run, Side, positions

_SAME_SLOT_OR_DIMENSION, _SAME_SLOT_AND_DIMENSION, _SAME_THING = 1, 2, 3
"""How near two quantities are."""
_EQUAL, _LOOSE = 4.0, -1.5
"""What each adds to that in the worth of a pairing."""
_EQUAL_OF_OTHER_THINGS = 2.5
"""Less than the same thing counted, so that 3 cats and 5 dogs differ from 5 cats and 3 dogs."""
LEAST_COST_OF_A_QUANTITY = 1.5
"""The points that a passage loses for a number or a limit that has certainly changed."""
_DIRECTIONS = {"lower": 1, "above": 1, "upper": -1, "below": -1}
_INCLUSIVE = {"above": "lower", "below": "upper"}
"""For each strict limit, the one that includes its number."""


def changed_quantities(a: Side, b: Side) -> list[Change]:
    """Two quantities in one place that differ are a change, whatever the evidence says."""
    changes = []
    for own, other, nearness in paired_quantities(a, b):
        is_equal = own.equals(other)
        if is_equal and a.is_exact and not (own.is_loose or other.is_loose):
            a.explain(own.words)  # so that no other word is said to have become it
            b.explain(other.words)
        if is_equal and nearness and _is_another_limit(a, own, other):
            a.mark_as_certain(own.limit_words, other.limit_words)
            a.explain(own.limit_words)
            b.explain(other.limit_words)
            change = a.change("relation", own.limit_words, other.limit_words)
            change = change._replace(least_cost=LEAST_COST_OF_A_QUANTITY)
            is_reversed = _DIRECTIONS[own.limit] != _DIRECTIONS[other.limit]
            changes.append(change._replace(severity=CRITICAL if is_reversed else MAJOR))
        if is_equal or own.is_in_code or other.is_in_code:
            continue
        is_elsewhere = any(map(own.equals, b.quantities)) or any(map(other.equals, a.quantities))
        is_loose = own.is_loose or other.is_loose
        is_one_against_several = nearness == _SAME_THING and _is_one(own) != _is_one(other)
        if is_elsewhere and (is_loose or nearness < _SAME_THING) and not is_one_against_several:
            continue
        is_near = nearness == _SAME_SLOT_AND_DIMENSION or (nearness and not is_loose)
        if is_near or is_one_against_several:
            a.mark_as_certain(own.words, other.words)
        if min(a.probability(own.words), b.probability(other.words)) >= SUSPECT:
            a.explain(own.phrase)
            b.explain(other.phrase)
            is_name = own.unit == WEEKDAY and a.name_class(own.words[0])
            changes.append(a.change("entity" if is_name else "number", own.phrase, other.phrase))
    return changes


def _is_another_limit(side: Side, own: Quantity, other: Quantity) -> bool:
    """Not where other words may reverse it again: `Nobody under 18` and `Only those over 18`."""
    if (
        not (own.limit and other.limit)
        or own.limit == other.limit
        or own.is_loose
        or other.is_loose
    ):
        return False
    negators = []
    for owner, quantity in ((side, own), (side.other, other)):
        if len({q.limit for q in owner.quantities if q.limit and q.equals(quantity)}) > 1:
            return False
        rest = [
            word
            for word in owner.words
            if word.sentence == quantity.words[0].sentence
            and word not in quantity.limit_words + quantity.words
        ]
        negators.append(sum(map(owner.language.is_negator, rest)))
        has_its_like = owner.partners if side.is_translated else owner.is_kept
        if not all(has_its_like(word) for word in rest if word.pos in ("VERB", "ADJ")):
            return False
    return negators[0] == negators[1]


def with_whole_quantities(changes: list[Change], a: Side, b: Side) -> list[Change]:
    """No change holds only a part of a quantity, and no two changes share one."""
    whole: list[Change] = []
    for change in changes:
        if not change.focus:
            change = change._replace(a=_widened(a, change.a), b=_widened(b, change.b))
        for k, earlier in enumerate(whole):
            overlaps = set(earlier.a) & set(change.a) or set(earlier.b) & set(change.b)
            if overlaps and not (earlier.focus or change.focus):
                joined = a.change("", a.at(earlier.a + change.a), b.at(earlier.b + change.b))
                whole[k] = (earlier if earlier.a and earlier.b else change)._replace(
                    a=joined.a, b=joined.b
                )
                break
        else:
            whole.append(change)
    return whole


def _widened(side: Side, places: tuple[int, ...]) -> tuple[int, ...]:
    words = side.at(places)
    cut = [q for q in side.quantities if not (q.is_loose or set(words).isdisjoint(q.words))]
    return positions(words + [word for quantity in cut for word in quantity.phrase])


def is_another_quantity(a: Side, own: Run, others: Run) -> bool:
    """Also another unit, or another period that it is for, as in 900 euros a month."""
    units, values = [], []
    for side, words in ((a, own), (a.other, others)):
        plain = [q for q in side.quantities if not q.is_in_code]
        near = [w for w in words if any(0 <= w.position - q.words[-1].position < 3 for q in plain)]
        units.append(set(filter(None, map(side.language.unit, near))))
        values.append([q for q in plain if not q.is_loose and not set(words).isdisjoint(q.words)])
    if all(units) and units[0] != units[1] and not all(values):
        return True
    rivals = [(x, y) for x, y in product(*values) if _are_comparable(x, y)]
    return bool(rivals) and not any(x.equals(y) for x, y in rivals)


def misstates_a_quantity(texts: ParsedPair) -> bool:
    """Whether B has a number that A has only with another sign, unit, limit or place in a range.

    A network sees the same digits in both, and takes them for agreement. Times have a check of
    their own.
    """
    source, claimed = (language.quantities(text) for text, language in texts.sides)
    for quantity in claimed:  # at least 50 does not back more than 50
        limits = {given.limit for given in source if given.equals(quantity)}
        if limits == {_INCLUSIVE.get(quantity.limit)}:
            return True
    return any(
        abs(own.value) == abs(other.value) and not (own.is_in_code or own.is_loose)
        for other in claimed
        if not (other.is_loose or other.is_in_code or any(map(other.equals, source)))
        if other.unit != CLOCK and other.words[0].position not in texts.computed
        for own in source
    )


def has_an_unexplained_number(claim: ParsedPair, texts: ParsedPair) -> bool:
    """Return whether the claim has a number that no source, question or working gives."""
    of_source, of_claim = texts.pipeline.languages
    return any(
        not any(map(quantity.equals, of_source.quantities(texts.a)))
        for quantity in of_claim.quantities(claim.b)
        if not (quantity.is_loose or quantity.is_in_code)
        and quantity.words[0].position not in claim.computed
    )


def misquotes_a_cell(claim: ParsedPair, texts: ParsedPair) -> bool:
    """Return whether the claim names the row and column of a number, but has an unknown one."""
    said = {word.lemma for word in claim.b.words} | {word.lower for word in claim.b.words}
    source, blocks = texts.a, texts.a.blocks

    def is_named(block: Block) -> bool:
        words = map(source.words.__getitem__, block.words)
        return any({word.lemma, word.lower} & said for word in words if not word.is_stop)

    cells = (block for block in blocks if block.kind == "cell" and len(block.context) > 1)
    is_about_a_cell = any(
        source.words[cell.words[-1]].pos == "NUM"
        and all(is_named(blocks[name]) for name in cell.context[-2:])
        and not is_named(cell)
        for cell in cells
    )
    return is_about_a_cell and has_an_unexplained_number(claim, texts)


def invents_a_time(claim: ParsedPair, texts: ParsedPair) -> bool:
    """Whether the claim has a time of day that is none of those in the whole source."""
    of_source, of_claim = texts.pipeline.languages
    claimed = [
        time
        for time in of_claim.quantities(claim.b)
        if time.unit == CLOCK and not time.is_loose and time.words[0].position not in claim.computed
    ]
    source = of_source.quantities(texts.a) if claimed else []
    has_times = any(own.unit == CLOCK for own in source)
    return has_times and not all(any(map(own.equals, source)) for own in claimed)


def paired_quantities(a: Side, b: Side) -> list[tuple[Quantity, Quantity, int]]:
    """Each quantity of A with the one that stands for it in B, and how near their places are."""
    left, right = a.quantities, b.quantities
    if all(map(_is_article, left + right)):
        return []
    options = []
    for (i, own), (j, other) in product(enumerate(left), enumerate(right)):
        nearness, equal = _nearness(a, own, other), own.equals(other)
        if equal or _may_pair(a, own, other, nearness):
            worth = nearness + _LOOSE * (own.is_loose + other.is_loose)
            if equal and nearness < _SAME_THING and _are_of_other_things(own, other):
                worth = min(worth + _EQUAL, _EQUAL_OF_OTHER_THINGS)
            elif equal:
                worth += _EQUAL
            options.append((-worth, own.bound != other.bound, abs(i - j), i, j, nearness))
    paired, used_left, used_right = [], set(), set()
    for *_, i, j, nearness in sorted(options):
        if i not in used_left and j not in used_right:
            used_left.add(i)
            used_right.add(j)
            paired.append((left[i], right[j], nearness))
    return [pair for pair in paired if not _lacks_a_part(*pair[:2])]


def _may_pair(side: Side, own: Quantity, other: Quantity, nearness: int) -> bool:
    if not _are_comparable(own, other):
        return False
    if not (own.is_loose or other.is_loose):
        return nearness > 0 or own.dimension == other.dimension
    if side.is_translated and own.is_loose and other.is_loose:
        return nearness == _SAME_SLOT_AND_DIMENSION
    if _is_article(own) or _is_article(other):
        return nearness == _SAME_THING
    return nearness >= (_SAME_SLOT_AND_DIMENSION if side.is_translated else _SAME_SLOT_OR_DIMENSION)


def _is_article(quantity: Quantity) -> bool:
    return quantity.is_loose and quantity.words[0].pos == "DET" and not quantity.unit


def _is_one(quantity: Quantity) -> bool:
    """An article right before what it counts: not that of `a few days`."""
    follows = quantity.counted and quantity.counted.position == quantity.words[0].position + 1
    return _is_article(quantity) and bool(follows)


def _are_comparable(own: Quantity, other: Quantity) -> bool:
    """A weekday, or a month by itself, can only have become another."""
    has_bare_month = any(not (date.year or date.day) for date in own.dates + other.dates)
    return own.unit == other.unit or not (has_bare_month or WEEKDAY in (own.unit, other.unit))


def _lacks_a_part(own: Quantity, other: Quantity) -> bool:
    """One date, but with a year or a day that only one text gives."""
    are_dates = own.unit == other.unit == DATE
    return are_dates and own.equals(other) and set(own.dates).isdisjoint(other.dates)


def _are_of_other_things(own: Quantity, other: Quantity) -> bool:
    """Each says what it counts or measures."""
    say_what = all(q.counted or q.unit for q in (own, other))
    return say_what and not (own.unit and other.unit)


def _nearness(side: Side, own: Quantity, other: Quantity) -> int:
    if own.counted and other.counted and side.counterpart(own.counted) == other.counted:
        return _SAME_THING
    in_same_slot = any(side.in_same_slot(x, y) for x, y in product(own.words, other.words))
    return in_same_slot + bool(own.unit and own.dimension == other.dimension)
