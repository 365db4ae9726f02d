"""Runs of words that say the same in another form, where arithmetic or WordNet shows it."""

import re
from collections.abc import Iterator, Sequence

from semsim.core.quantity import CLOCK, DATE, WEEKDAY, Quantity
from semsim.core.text import Text, Word
from semsim.lang.common.quantities.reader import read_quantities
from semsim.lang.common.quantities.units import CURRENCIES
from semsim.lang.en.numerals import NUMERALS
from semsim.lang.en.wordnet.database import wordnet

_IDIOM_LENGTHS = (5, 4, 3)

Runs = tuple[list[Word], list[Word]]


def equivalents(a: Text, b: Text) -> list[tuple[range, range]]:
    return [*_quantities(a, b), *_idioms(a, b), *((in_a, in_b) for in_b, in_a in _idioms(b, a))]


def _quantities(a: Text, b: Text) -> Iterator[tuple[range, range]]:
    left, right = (
        [q for q in read_quantities(text, NUMERALS, "en") if not q.is_loose] for text in (a, b)
    )
    in_a = [_written(own.words) for own in left]
    for other in right:
        same = [own for own in left if own.equals(other)]
        same.sort(key=lambda own: own.value != other.value)  # 50 miles is 50 mi before it is 80 km
        shared = (
            _same_code(own, a, other, b)
            if own.is_in_code or other.is_in_code
            else _what_both_say(own, other, set(b.tokens) <= set(other.words))
            for own in same
            if _written(other.words) not in in_a
        )
        runs = next(filter(all, shared), None)
        if runs and _written(runs[0]) != _written(runs[1]):
            yield _span(runs[0]), _span(runs[1])


def _written(words: Sequence[Word]) -> list[str]:
    return [word.lower for word in words]


def _span(words: list[Word]) -> range:
    return range(words[0].position, words[-1].position + 1)


def _what_both_say(own: Quantity, other: Quantity, is_alone: bool) -> Runs:
    """Not a unit or a year that only one has.

    But 10:30 is a time without saying so, and a sum that is all of a text needs no currency.
    """
    units = own.unit, other.unit
    if WEEKDAY in units or (DATE in units and set(own.dates).isdisjoint(other.dates)):
        return [], []
    is_implied = CLOCK in units or (is_alone and (own.dimension or other.dimension) in CURRENCIES)
    if all(units) or not any(units) or is_implied or own.value != other.value:
        return own.words, other.words
    a, b = ([word for word in q.words if not NUMERALS.unit(word.lower)] for q in (own, other))
    return a, b


def _same_code(own: Quantity, a: Text, other: Quantity, b: Text) -> Runs:
    """Such as AB12 and A B one two."""
    if not own.is_in_code:
        return _same_code(other, b, own, a)[::-1]
    code, start = re.fullmatch(r"([a-z]+)\d+", own.words[0].lower), other.words[0].position
    for first in range(max(start - len(code[1]), 0), start) if code else ():
        if code and "".join(_written(b.words[first:start])) == code[1]:
            return own.words, [*b.words[first:start], *other.words]
    return [], []


def _idioms(text: Text, other: Text) -> Iterator[tuple[range, range]]:
    """A listed phrase, such as kick the bucket, and a verb of its sense in the same form."""
    net, own_lemmas = wordnet(), {word.lemma for word in text.words}
    new_verbs = [
        word for word in other.words if word.pos == "VERB" and word.lemma not in own_lemmas
    ]
    for word in text.words:
        for length in _IDIOM_LENGTHS if word.pos == "VERB" else ():
            rest = [w.lower for w in text.words[word.position + 1 : word.position + length]]
            senses = set(net.senses("_".join([word.lemma, *rest]), "v")) if len(rest) > 1 else set()
            for verb in new_verbs if senses else ():
                is_alike = verb.tag == word.tag or {verb.tag, word.tag} == {"VBD", "VBN"}
                if is_alike and not senses.isdisjoint(net.senses(verb.lemma, "v")):
                    yield (
                        range(word.position, word.position + 1 + len(rest)),
                        range(verb.position, verb.position + 1),
                    )
