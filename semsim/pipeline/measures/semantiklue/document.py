"""SemantiKLUE's measures on whole-text vectors (§2.3)."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from semsim.pipeline.aligned_pair import AlignedPair
from semsim.pipeline.measures.formulas import cosine, noting_non_nodes, noting_words
from semsim.pipeline.measures.registry import SEMANTIKLUE, Family
from semsim.pipeline.measures.semantiklue.link_means import unknown
from semsim.pipeline.measures.statistics import preparation
from semsim.pipeline.measures.terms import Term, count

FAMILY = Family("document", "Overall topic", SEMANTIKLUE)


class VectorSpace(NamedTuple):
    """One of the paper's two distributional models, whose words are lemmas or forms."""

    unit: str
    title: str
    stands_in_for: str

    @property
    def word_measure(self) -> str:
        return f"{self.unit}-vectors"


LEMMAS = VectorSpace("lemma", "lemma vectors", "the window model of a 10-billion-word web corpus")
FORMS = VectorSpace("form", "word-form vectors", "the dependency model of Google Books")


@preparation(LEMMAS.word_measure)
def _look_up_lemmas(pairs: Sequence[AlignedPair]) -> None:
    words = [word for pair in pairs for word in pair.a.nodes + pair.b.nodes]
    pairs[0].lexicon.vectors[LEMMAS.word_measure].vectors(words)


def centroid_cosine(pair: AlignedPair, space: VectorSpace) -> Term:
    model = pair.lexicon.vectors[space.word_measure]
    a, b = (model.vectors(text.nodes).sum(axis=0) for text in (pair.a, pair.b))
    similarity = noting_words(cosine(a, b), pair, lambda text: text.nodes)
    return noting_non_nodes(similarity, pair).noting(
        "Without a vector, so they add nothing", lambda: unknown(pair, space.word_measure)
    )


def unknown_words(pair: AlignedPair, space: VectorSpace) -> Term:
    return noting_non_nodes(count("Without a vector", unknown(pair, space.word_measure)), pair)


for _space in (LEMMAS, FORMS):
    FAMILY.measure(
        f"Topic similarity, {_space.title}",
        "cos(Σ vectors of A, Σ vectors of B)",
        name=f"{_space.unit}_centroid_cosine",
        meaning=f"How nearly the summed {_space.title} of the two texts point the same way.",
        needs=(_space.word_measure,),
        stands_in_for=_space.stands_in_for,
    )(partial(centroid_cosine, space=_space))
    FAMILY.measure(
        f"Words unknown to the {_space.title}",
        "unknown(A) + unknown(B)",
        name=f"{_space.unit}_unknown_words",
        meaning=f"How many words of both texts have no entry among the {_space.title}.",
        needs=(_space.word_measure,),
        stands_in_for=_space.stands_in_for,
    )(partial(unknown_words, space=_space))
