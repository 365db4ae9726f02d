"""UKP's WordNet similarities, taken from words to texts after Mihalcea et al. (2006) (§2.2)."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import compress
from typing import Any

import numpy as np

from semsim.core.lexicon import WordMeasure
from semsim.core.text import Word
from semsim.pipeline.aligned_pair import AlignedPair
from semsim.pipeline.alignment.matching import constrain, maxima
from semsim.pipeline.measures.formulas import forms, noting_other_senses
from semsim.pipeline.measures.idf import (
    UNSEEN,
    checksums,
    count_documents,
    distinct_texts,
    idf,
    unseen,
)
from semsim.pipeline.measures.registry import UKP, Family
from semsim.pipeline.measures.statistics import statistic
from semsim.pipeline.measures.terms import Fact, Fallback, Item, Term

FAMILY = Family("word-similarity", "Related words by WordNet", UKP)

FORMULA = "mean of both directions of Σ idf(w) · max similarity(w) / Σ idf(w)"
NEEDS = ("wordnet", "lemma-idf")


@statistic("lemma-idf")
def _frequencies(pairs: Sequence[AlignedPair], gold: np.ndarray) -> dict[str, Any]:
    return count_documents(checksums(w.lemma for w in t.tokens) for t in distinct_texts(pairs))


def aggregate(
    pair: AlignedPair, a: Sequence[Word], b: Sequence[Word], measure: WordMeasure, power: int = 1
) -> Term:
    rows, columns = ([word.position for word in words] for words in (a, b))

    def matrix(some: slice) -> np.ndarray:
        return constrain(measure.matrix(a[some], b) ** power, rows[some], columns, pair.constraints)

    frequencies, words = pair.statistics["lemma-idf"], (*a, *b)
    weights = idf(frequencies, checksums(word.lemma for word in words))
    best_for_a, best_for_b = maxima(matrix, len(a), len(b))

    def partners(others: Sequence[Word], axis: int) -> list[Word]:
        return [others[k] for k in matrix(slice(None)).argmax(axis=axis)]

    from_a = _direction("A", a, weights[: len(a)], best_for_a, partial(partners, b, 1))
    from_b = _direction("B", b, weights[len(a) :], best_for_b, partial(partners, a, 0))
    mean = (from_a + from_b) / 2
    mean = mean.noting(UNSEEN, lambda: unseen(frequencies, (word.lemma for word in words)))
    remark = "Unknown, so their similarity is 1 to the same word and 0 to any other"
    return mean.noting(remark, lambda: forms(compress(words, ~measure.known(words))))


def _direction(
    side: str,
    words: Sequence[Word],
    weights: np.ndarray,
    best: np.ndarray,
    partners: Callable[[], list[Word]],
) -> Term:
    def matches() -> Iterator[Item]:
        for word, partner, weight, similarity in zip(words, partners(), weights, best, strict=True):
            match = f"{word.form} – {partner.form if similarity else '∅'}"
            yield Item(f"{match}: {weight:.3f} × {similarity:.3f} ≈", weight * similarity)

    matched = Fact((best * weights).sum(), f"Σ idf × best similarity in {side}", matches)
    whole = Fact(weights.sum(), f"Σ idf in {side}", lambda: map(Item, forms(words), weights))
    return (matched / whole).named(f"From {side}")


def one_sided(a: Sequence[Word], b: Sequence[Word], what: str) -> Term:
    """Where a text has no words to match."""
    if not a and not b:
        return Fallback(1, f"Neither text has {what}, which counts as 1")
    found = Fallback(0, f"Only {'A' if a else 'B'} has {what}, which counts as 0")
    return found.noting("Without a match", lambda: forms([*a, *b]))


def best_matches(
    pair: AlignedPair, a: Sequence[Word], b: Sequence[Word], word_measure: str
) -> Term:
    found = aggregate(pair, _distinct(a), _distinct(b), pair.lexicon.measure(word_measure))
    return noting_other_senses(found, [*a, *b])


def _distinct(words: Sequence[Word]) -> list[Word]:
    return list({(word.lemma, word.pos): word for word in words}.values())


def whole_texts(pair: AlignedPair, word_measure: str) -> Term:
    return best_matches(pair, pair.a.tokens, pair.b.tokens, word_measure)


def differing_words(pair: AlignedPair, word_measure: str) -> Term:
    shared = {word.lemma for word in pair.a.tokens} & {word.lemma for word in pair.b.tokens}
    a, b = ([w for w in t.tokens if w.lemma not in shared] for t in (pair.a, pair.b))
    return (
        best_matches(pair, a, b, word_measure) if a and b else one_sided(a, b, "words of its own")
    )


for _name in ("resnik", "lin", "jiang-conrath"):
    _author = _name.title().replace("-", "–")
    FAMILY.measure(
        f"Best match of each word, by {_author}",
        FORMULA,
        name=f"{_name.replace('-', '_')}_aggregated",
        meaning=f"How related each word is to its best match, by {_author}; rare words count more.",
        needs=NEEDS,
    )(partial(whole_texts, word_measure=_name))
    FAMILY.measure(
        f"Best match of the words that differ, by {_author}",
        FORMULA,
        name=f"{_name.replace('-', '_')}_aggregated_different",
        meaning=f"How related, by {_author}, the words are that only one of the texts has.",
        needs=NEEDS,
    )(partial(differing_words, word_measure=_name))
