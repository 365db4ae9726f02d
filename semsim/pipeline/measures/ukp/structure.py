"""UKP's measures of structure (§2.4)."""

from collections.abc import Callable
from functools import partial
from itertools import product

import numpy as np

from semsim.core.text import Text
from semsim.pipeline.aligned_pair import AlignedPair
from semsim.pipeline.measures.formulas import containment, correlation, ngrams, side_by_side
from semsim.pipeline.measures.registry import UKP, Family
from semsim.pipeline.measures.terms import Term
from semsim.pipeline.measures.ukp.word_ngrams import CONTAINMENT, JACCARD, runs_of

FAMILY = Family("structure", "Sentence structure", UKP)


def stop_word_overlap(pair: AlignedPair, n: int) -> Term:
    a = [word.lower for word in pair.a.tokens if word.is_stop]
    b = [word.lower for word in pair.b.tokens if word.is_stop]
    return containment(ngrams(a, n), ngrams(b, n))


def tag_overlap(pair: AlignedPair, compare: Callable[..., Term], n: int) -> Term:
    def tagged_words() -> list[str]:
        return [f"{word.form} {word.tag}" for word in pair.a.words + pair.b.words]

    a = [word.tag for word in pair.a.words]
    b = [word.tag for word in pair.b.words]
    return compare(ngrams(a, n), ngrams(b, n)).noting("Tags", tagged_words)


for _n in range(2, 11):
    FAMILY.measure(
        f"Runs of {_n} stop words of A found in B",
        "|A ∩ B| / |A|",
        name=f"stop_word_{_n}gram_containment",
        meaning=f"With all other words removed, the share of A's runs of {_n} that B has too.",
        known_as=CONTAINMENT.known_as("stop word", _n),
    )(partial(stop_word_overlap, n=_n))

for _comparison, _n in product((CONTAINMENT, JACCARD), range(1, 5)):
    _runs = runs_of(_n, "parts of speech")
    FAMILY.measure(
        _comparison.title.format(_runs.capitalize()),
        _comparison.formula,
        name=f"tag_{_n}gram_{_comparison.name}",
        meaning=f"{_comparison.meaning.format(_runs)}.",
        known_as=_comparison.known_as("part-of-speech (POS)", _n),
    )(partial(tag_overlap, compare=_comparison.function, n=_n))


def _first_places(text: Text) -> dict[str, int]:
    places: dict[str, int] = {}
    for place, word in enumerate(text.tokens):
        places.setdefault(word.lemma, place)
    return places


def _places_of_shared(pair: AlignedPair) -> tuple[list[str], np.ndarray, np.ndarray]:
    """Return the shared lemmas in A's order, and where each first stands in A and in B."""
    in_a = _first_places(pair.a)
    in_b = _first_places(pair.b)
    shared = [lemma for lemma in in_a if lemma in in_b]
    places_a = np.array([in_a[lemma] for lemma in shared])
    places_b = np.array([in_b[lemma] for lemma in shared])
    return shared, places_a, places_b


@FAMILY.measure("Shared words in the same order", "Pearson's r of the words' ranks in A and B")
def word_pair_order(pair: AlignedPair) -> Term:
    """How far the words that both texts have come in the same order."""
    shared, a, b = _places_of_shared(pair)
    ranks_a = a.argsort().argsort()
    ranks_b = b.argsort().argsort()
    return correlation(ranks_a, ranks_b).noting(
        "Ranks in A and in B", lambda: side_by_side(shared, ranks_a + 1, ranks_b + 1)
    )


@FAMILY.measure("Shared words equally far apart", "Pearson's r of the pairs' distances in A and B")
def word_pair_distance(pair: AlignedPair) -> Term:
    """How far each two shared words have as many words between them in A as in B."""
    shared, a, b = _places_of_shared(pair)
    first, second = np.triu_indices(len(a), 1)
    distances_a = abs(a[first] - a[second])
    distances_b = abs(b[first] - b[second])
    return correlation(distances_a, distances_b).noting(
        "Places in A and in B", lambda: side_by_side(shared, a + 1, b + 1)
    )
