"""UKP's measures of structure (§2.4)."""

from collections.abc import Callable
from functools import partial
from itertools import product

import numpy as np

from semsim.core.pair import Pair
from semsim.measures.formulas import containment, correlation, ngrams
from semsim.measures.registry import UKP, Family
from semsim.measures.ukp.word_ngrams import COMPARISONS, runs_of

FAMILY = Family("structure", "Sentence structure", UKP)


def stop_word_overlap(pair: Pair, n: int) -> float | None:
    a, b = ([word.lower for word in text.tokens if word.is_stop] for text in (pair.a, pair.b))
    return containment(ngrams(a, n), ngrams(b, n))


def tag_overlap(pair: Pair, compare: Callable[..., float | None], n: int) -> float | None:
    a, b = ([word.tag for word in text.words] for text in (pair.a, pair.b))
    return compare(ngrams(a, n), ngrams(b, n))


for _n in range(2, 11):
    FAMILY.measure(
        f"Runs of {_n} stop words of A found in B",
        "|A ∩ B| / |A|",
        name=f"stop_word_{_n}gram_containment",
        meaning=f"With all other words removed, the share of A's runs of {_n} that B has too.",
    )(partial(stop_word_overlap, n=_n))

for _compare, _n in product(COMPARISONS, range(1, 5)):
    _title, _meaning, _formula = COMPARISONS[_compare]
    _things = runs_of(_n, "parts of speech")
    FAMILY.measure(
        _title.format(_things.capitalize()),
        _formula,
        name=f"tag_{_n}gram_{_compare.__name__}",
        meaning=f"{_meaning.format(_things)}.",
    )(partial(tag_overlap, compare=_compare, n=_n))


def _places_of_shared(pair: Pair) -> tuple[np.ndarray, np.ndarray]:
    """Where each shared lemma first stands in A and in B."""
    a, b = (
        {word.lemma: place for place, word in reversed(list(enumerate(text.tokens)))}
        for text in (pair.a, pair.b)
    )
    shared = sorted(a.keys() & b.keys(), key=a.__getitem__)
    return np.array([a[lemma] for lemma in shared]), np.array([b[lemma] for lemma in shared])


@FAMILY.measure("Shared words in the same order", "Pearson's r of the words' ranks in A and B")
def word_pair_order(pair: Pair) -> float | None:
    """How far the words that both texts have come in the same order."""
    a, b = _places_of_shared(pair)
    return correlation(a.argsort().argsort(), b.argsort().argsort())


@FAMILY.measure("Shared words equally far apart", "Pearson's r of the pairs' distances in A and B")
def word_pair_distance(pair: Pair) -> float | None:
    """How far each two shared words have as many words between them in A as in B."""
    a, b = _places_of_shared(pair)
    first, second = np.triu_indices(len(a), 1)
    return correlation(abs(a[first] - a[second]), abs(b[first] - b[second]))
