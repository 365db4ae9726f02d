"""UKP's distributional thesaurus, one measure for each part of speech (§2.2)."""

from functools import partial

from semsim.core.pair import Pair
from semsim.measures.registry import UKP, Family
from semsim.measures.ukp.word_similarity import FORMULA, aggregate

FAMILY = Family("thesaurus", "Similar numbers and words of one kind", UKP)

_TAGS = {
    "numbers": ("CD",),
    "nouns": ("NN", "NNS"),
    "names": ("NNP", "NNPS"),
    "verbs": ("VB", "VBD", "VBG", "VBN", "VBP", "VBZ"),
    "adjectives": ("JJ", "JJR", "JJS"),
    "adverbs": ("RB", "RBR", "RBS"),
    "pronouns": ("PRP", "PRP$"),
    "prepositions": ("IN",),
    "determiners": ("DT",),
}
_SHARPNESS = 8
"""A thesaurus lists only a word's nearest neighbours; this power fades the rest."""


def neighbours(pair: Pair, tags: tuple[str, ...]) -> float:
    a, b = ([word for word in text.words if word.tag in tags] for text in (pair.a, pair.b))
    if not a or not b:
        return float(not a and not b)
    return aggregate(pair, a, b, pair.lexicon.form_vectors, _SHARPNESS)


for _kind, _tags in _TAGS.items():
    FAMILY.measure(
        f"Similar {_kind}",
        FORMULA,
        name=f"thesaurus_{_kind}",
        meaning=f"How well the {_kind} of the two texts match; 1 if neither has any.",
        needs=("form-vectors", "lemma-idf"),
        stands_in_for="a thesaurus from 10 million parsed news sentences",
    )(partial(neighbours, tags=_tags))
