"""The senses that someone most likely means by two words, with no sentence around them.

WordNet's order alone is a poor guide. It follows SemCor, a small corpus in which one text about
bees makes most queens insects. So for nouns, the word's vector and the other word have a say too.
"""

import re

import numpy as np

from semsim.lang.en.static import static_vectors
from semsim.lang.en.wordnet.database import PARTS_OF_SPEECH, wordnet
from semsim.lang.en.wordnet.senses import as_entry, senses_of
from semsim.lang.en.wordnet.taxonomy import LIN

_NOUN = "n"

# Both weights are beside 1 for the cosine of a word with a sense's description. They are round
# numbers, chosen on the first list of word pairs in this module's test.
_WEIGHT_OF_USES = 0.1
"""For the logarithm of a sense's count in SemCor."""
_WEIGHT_OF_LIKENESS = 0.2
"""For Lin's similarity of the two senses."""


def likeliest_senses(a: str, b: str) -> tuple[str | None, str | None]:
    """Return the name of each word's likeliest sense, or None for a word that WordNet lacks.

    If both words are used in one part of speech, both senses are of that one.
    """
    uses_a = _uses(a)
    uses_b = _uses(b)
    shared = [pos for pos in uses_a if pos in uses_b]
    if not shared:
        return _likeliest_alone(a, uses_a), _likeliest_alone(b, uses_b)

    pos = max(shared, key=lambda pos: (1 + uses_a[pos]) * (1 + uses_b[pos]))
    if pos != _NOUN:
        return _likeliest_in(a, pos), _likeliest_in(b, pos)
    senses_a = senses_of(a, pos)
    senses_b = senses_of(b, pos)
    likeness = LIN.between(
        [(synset,) for synset in senses_a.values()], [(synset,) for synset in senses_b.values()]
    )
    scores = np.add.outer(_typicality(a), _typicality(b)) + _WEIGHT_OF_LIKENESS * likeness
    row, column = np.unravel_index(scores.argmax(), scores.shape)
    return list(senses_a)[row], list(senses_b)[column]


def _likeliest_alone(word: str, uses: dict[str, int]) -> str | None:
    if not uses:
        return None
    return _likeliest_in(word, max(uses, key=lambda pos: uses[pos]))


def _likeliest_in(word: str, pos: str) -> str:
    names = list(senses_of(word, pos))
    return names[_typicality(word).argmax()] if pos == _NOUN else names[0]


def _uses(word: str) -> dict[str, int]:
    """Return the word's count in SemCor by part of speech, without the zeros unless all are."""
    net = wordnet()
    uses = {}
    for pos in PARTS_OF_SPEECH:
        if base := net.base_form(as_entry(word), pos):
            uses[pos] = sum(net.sense_counts(base, pos))
    return {pos: count for pos, count in uses.items() if count} or uses


def _typicality(word: str) -> np.ndarray:
    """Return for each of a noun's senses how well it fits the word's vector and SemCor."""
    net = wordnet()
    base = net.base_form(as_entry(word), _NOUN) or word
    descriptions = np.array([_description(synset, base) for synset in net.senses(base, _NOUN)])
    (vector,) = static_vectors([word])
    return descriptions @ vector + _WEIGHT_OF_USES * np.log1p(net.sense_counts(base, _NOUN))


def _description(synset: int, word: str) -> np.ndarray:
    """Return the unit vector of a sense's synonyms, definition and hypernyms, without the word."""
    from spacy.lang.en.stop_words import STOP_WORDS

    net = wordnet()
    hypernyms = [lemma for above in net.hypernyms[synset] for lemma in net.lemmas(above)]
    text = " ".join([*net.lemmas(synset), net.definition(synset), *hypernyms])
    words = set(re.findall("[a-z]+", text.lower())) - STOP_WORDS - {word}
    total = static_vectors(sorted(words)).sum(axis=0)
    return total / (np.linalg.norm(total) or 1)
