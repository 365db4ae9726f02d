"""Numbers, months and weekdays that changed."""

from itertools import product

from semsim.core.difference import Change
from semsim.core.text import Word
from semsim.lang.common.numbers import Number
from semsim.lang.common.rules.sides import LanguageSide


def changed_numbers(a: LanguageSide, b: LanguageSide) -> list[Change]:
    left, right = (side.language.numerals.read(side.text, side.language.code) for side in (a, b))
    options = [
        (-worth, abs(own.words[0] / len(a.words) - other.words[0] / len(b.words)), i, j)
        for (i, own), (j, other) in product(enumerate(left), enumerate(right))
        if (worth := _worth(a, own, other))
    ]
    changes, used_left, used_right = [], set(), set()
    for *_, i, j in sorted(options):
        if i in used_left or j in used_right:
            continue
        used_left.add(i)
        used_right.add(j)
        own, other = left[i], right[j]
        a.explained.update(own.words)
        b.explained.update(other.words)
        if not own.equals(other):
            changes.append(Change("number", own.words, other.words))
    return list(dict.fromkeys(changes))


def _worth(side: LanguageSide, own: Number, other: Number) -> float:
    """How surely the two stand for each other; 0 if they do not."""
    is_linked = any(
        k in side.linked.get(position, ()) for position in own.words for k in other.words
    )
    thing, other_thing = _counted(side, own), _counted(side.other, other)
    count_the_same = bool(thing and other_thing and side.are_linked(thing, other_thing))
    nearness = is_linked + count_the_same
    loose = own.is_loose + other.is_loose
    if own.equals(other):
        # In 3 cats and 5 dogs against 5 cats and 3 dogs, the same thing counted outweighs this.
        return 4 + nearness - loose
    if own.calendar or other.calendar:
        return 1 + is_linked if own.calendar == other.calendar else 0
    if loose:
        return 1.5 * (loose == 1 and nearness == 2)
    return 5.5 if count_the_same else 2 + nearness / 2


def _counted(side: LanguageSide, number: Number) -> Word | None:
    last = side.words[number.words[-1]]
    thing = side.words[last.head]
    return thing if thing.pos == "NOUN" and 0 < thing.position - last.position <= 2 else None
