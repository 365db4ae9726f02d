"""Runs of words that say the same in another form, where arithmetic or WordNet shows it."""

from collections.abc import Iterator

from semsim.core.text import Text
from semsim.lang.en.quantities import Quantity, quantities_in
from semsim.lang.en.units import UNITS
from semsim.lang.en.wordnet.database import wordnet

_IDIOM_LENGTHS = (5, 4, 3)


def equivalents(a: Text, b: Text) -> list[tuple[range, range]]:
    return [*_quantities(a, b), *_idioms(a, b), *((in_a, in_b) for in_b, in_a in _idioms(b, a))]


def _quantities(a: Text, b: Text) -> Iterator[tuple[range, range]]:
    def run(quantity: Quantity) -> range:
        return range(quantity.words[0].position, quantity.words[-1].position + 1)

    def written(quantity: Quantity) -> list[str]:
        return [word.lower for word in quantity.words]

    left, right = (
        [q for q in quantities_in(text) if not (q.is_loose or q.is_in_code)] for text in (a, b)
    )
    in_a = list(map(written, left))
    for other in right:
        same = [own for own in left if own.equals(other) and _say_as_much(own, other)]
        same.sort(key=lambda own: own.value != other.value)  # 50 miles is 50 mi before it is 80 km
        if same and written(other) not in in_a:
            yield run(same[0]), run(other)


def _say_as_much(own: Quantity, other: Quantity) -> bool:
    """Not where only one has a unit or a year. But 10:30 is a time without saying so."""
    if own.dates or other.dates:
        return bool(own.dates & other.dates)
    return bool(own.unit) == bool(other.unit) or (own.unit or other.unit) == UNITS["o'clock"]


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
