"""UKP's distributional thesaurus, one measure for each part of speech (§2.2)."""

from functools import partial

from semsim.lang.en.word_lists import TAGS
from semsim.pipeline.aligned_pair import AlignedPair
from semsim.pipeline.measures.registry import UKP, Family
from semsim.pipeline.measures.terms import Term
from semsim.pipeline.measures.ukp.word_similarity import FORMULA, aggregate, one_sided

FAMILY = Family("thesaurus", "Similar numbers and words of one kind", UKP)

_SHARPNESS = 8
"""A thesaurus lists only a word's nearest neighbours; this power fades the rest."""


def neighbours(pair: AlignedPair, tags: tuple[str, ...]) -> Term:
    a = [word for word in pair.a.words if word.tag in tags]
    b = [word for word in pair.b.words if word.tag in tags]
    if not a or not b:
        return one_sided(a, b, "such words")
    return aggregate(pair, a, b, pair.lexicon.vectors["form-vectors"], _SHARPNESS)


for _kind, _tags in TAGS.items():
    FAMILY.measure(
        f"Similar {_kind}",
        f"{FORMULA}, where similarity is cosine^{_SHARPNESS}",
        name=f"thesaurus_{_kind}",
        meaning=f"How well the {_kind} of the two texts match; 1 if neither has any.",
        known_as="distributional thesaurus",
        needs=("form-vectors", "lemma-idf"),
        stands_in_for="a thesaurus from 10 million parsed news sentences",
    )(partial(neighbours, tags=_tags))
