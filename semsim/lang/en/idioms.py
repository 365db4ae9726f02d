"""WordNet's idioms, and the verbs that say the same."""

from collections.abc import Iterator

from semsim.core.text import Text, Word
from semsim.lang.en.wordnet.database import wordnet

_IDIOM_LENGTHS = (5, 4, 3)
"""In words, with the verb. The longest is tried first."""


def equal_idioms(a: Text, b: Text) -> list[tuple[range, range]]:
    """Return the positions in A and in B of each idiom and a verb of its sense in the other."""
    idioms_in_a = list(_idioms_and_verbs(a, b))
    idioms_in_b = [(verb, idiom) for idiom, verb in _idioms_and_verbs(b, a)]
    return idioms_in_a + idioms_in_b


def _idioms_and_verbs(text: Text, other: Text) -> Iterator[tuple[range, range]]:
    """Yield each idiom, such as `kick the bucket`, with a verb that only the other text has."""
    lemmas = {word.lemma for word in text.words}
    new_verbs = [word for word in other.words if word.pos == "VERB" and word.lemma not in lemmas]
    for word in text.words:
        if word.pos != "VERB":
            continue
        for idiom, senses in _idioms_from(text, word):
            for verb in new_verbs:
                shares_sense = not senses.isdisjoint(wordnet().senses(verb.lemma, "v"))
                if shares_sense and _are_inflected_alike(word, verb):
                    yield idiom, range(verb.position, verb.position + 1)


def _idioms_from(text: Text, verb: Word) -> Iterator[tuple[range, set[int]]]:
    """Yield the positions and the senses of each listed phrase that begins with the verb."""
    for length in _IDIOM_LENGTHS:
        rest = [word.lower for word in text.words[verb.position + 1 : verb.position + length]]
        if len(rest) < 2:
            continue
        if senses := wordnet().senses("_".join([verb.lemma, *rest]), "v"):
            yield range(verb.position, verb.position + 1 + len(rest)), set(senses)


def _are_inflected_alike(a: Word, b: Word) -> bool:
    return a.tag == b.tag or {a.tag, b.tag} == {"VBD", "VBN"}
