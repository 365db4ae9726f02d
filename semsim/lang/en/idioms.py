"""WordNet's idioms, and the verbs that say the same."""

from collections.abc import Iterator

from semsim.core.text import Text
from semsim.lang.en.wordnet.database import wordnet

_IDIOM_LENGTHS = (5, 4, 3)


def equal_idioms(a: Text, b: Text) -> list[tuple[range, range]]:
    return [*_idioms(a, b), *((in_a, in_b) for in_b, in_a in _idioms(b, a))]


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
