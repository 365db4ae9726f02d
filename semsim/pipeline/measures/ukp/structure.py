"""UKP's measures of structure (§2.4)."""

from collections.abc import Callable
from functools import partial
from itertools import product

import numpy as np

from semsim.pipeline.aligned_pair import AlignedPair
from semsim.pipeline.measures.formulas import containment, correlation, ngrams, side_by_side
from semsim.pipeline.measures.registry import UKP, Family
from semsim.pipeline.measures.terms import Term
from semsim.pipeline.measures.ukp.word_ngrams import COMPARISONS, as_known, runs_of

FAMILY = Family("structure", "Sentence structure", UKP)


def stop_word_overlap(pair: AlignedPair, n: int) -> Term:
    a, b = ([word.lower for word in text.tokens if word.is_stop] for text in (pair.a, pair.b))
    return containment(ngrams(a, n), ngrams(b, n))


def tag_overlap(pair: AlignedPair, compare: Callable[..., Term], n: int) -> Term:
    a, b = ([word.tag for word in text.words] for text in (pair.a, pair.b))
    words = pair.a.words + pair.b.words
    found = compare(ngrams(a, n), ngrams(b, n))
    return found.noting("Tags", lambda: [f"{word.form} {word.tag}" for word in words])


for _n in range(2, 11):
    FAMILY.measure(
        f"Runs of {_n} stop words of A found in B",
        "|A ∩ B| / |A|",
        name=f"stop_word_{_n}gram_containment",
        meaning=f"With all other words removed, the share of A's runs of {_n} that B has too.",
        known_as=as_known("stop word", _n, containment),
    )(partial(stop_word_overlap, n=_n))

for _compare, _n in product(COMPARISONS, range(1, 5)):
    _title, _meaning, _formula = COMPARISONS[_compare]
    _things = runs_of(_n, "parts of speech")
    FAMILY.measure(
        _title.format(_things.capitalize()),
        _formula,
        name=f"tag_{_n}gram_{_compare.__name__}",
        meaning=f"{_meaning.format(_things)}.",
        known_as=as_known("part-of-speech (POS)", _n, _compare),
    )(partial(tag_overlap, compare=_compare, n=_n))


def _places_of_shared(pair: AlignedPair) -> tuple[list[str], np.ndarray, np.ndarray]:
    """The shared lemmas, and where each first stands in A and in B."""
    a, b = (
        {word.lemma: place for place, word in reversed(list(enumerate(text.tokens)))}
        for text in (pair.a, pair.b)
    )
    shared = sorted(a.keys() & b.keys(), key=a.__getitem__)
    return (
        shared,
        np.array([a[lemma] for lemma in shared]),
        np.array([b[lemma] for lemma in shared]),
    )


@FAMILY.measure("Shared words in the same order", "Pearson's r of the words' ranks in A and B")
def word_pair_order(pair: AlignedPair) -> Term:
    """How far the words that both texts have come in the same order."""
    shared, a, b = _places_of_shared(pair)
    ranks_a, ranks_b = a.argsort().argsort(), b.argsort().argsort()
    found = correlation(ranks_a, ranks_b)
    return found.noting(
        "Ranks in A and in B", lambda: side_by_side(shared, ranks_a + 1, ranks_b + 1)
    )


@FAMILY.measure("Shared words equally far apart", "Pearson's r of the pairs' distances in A and B")
def word_pair_distance(pair: AlignedPair) -> Term:
    """How far each two shared words have as many words between them in A as in B."""
    shared, a, b = _places_of_shared(pair)
    first, second = np.triu_indices(len(a), 1)
    found = correlation(abs(a[first] - a[second]), abs(b[first] - b[second]))
    return found.noting("Places in A and in B", lambda: side_by_side(shared, a + 1, b + 1))
