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
    texts = distinct_texts(pairs)
    return count_documents(checksums(word.lemma for word in text.tokens) for text in texts)


def aggregate(
    pair: AlignedPair, a: Sequence[Word], b: Sequence[Word], measure: WordMeasure, power: int = 1
) -> Term:
    """Return the mean, over both directions, of each word's best similarity weighted by its idf."""
    rows = [word.position for word in a]
    columns = [word.position for word in b]

    def similarities(block: slice) -> np.ndarray:
        matrix = measure.matrix(a[block], b) ** power
        return constrain(matrix, rows[block], columns, pair.constraints)

    def partners_in_b() -> list[Word]:
        return [b[column] for column in similarities(slice(None)).argmax(axis=1)]

    def partners_in_a() -> list[Word]:
        return [a[row] for row in similarities(slice(None)).argmax(axis=0)]

    words = (*a, *b)
    frequencies = pair.statistics["lemma-idf"]
    weights = idf(frequencies, checksums(word.lemma for word in words))
    best_for_a, best_for_b = maxima(similarities, len(a), len(b))
    from_a = _direction("A", a, weights[: len(a)], best_for_a, partners_in_b)
    from_b = _direction("B", b, weights[len(a) :], best_for_b, partners_in_a)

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
    """Return the value where a text has no words to match: 1 if neither has any, and else 0."""
    if not a and not b:
        return Fallback(1, f"Neither text has {what}, which counts as 1")
    zero = Fallback(0, f"Only {'A' if a else 'B'} has {what}, which counts as 0")
    return zero.noting("Without a match", lambda: forms([*a, *b]))


def best_matches(
    pair: AlignedPair, a: Sequence[Word], b: Sequence[Word], word_measure: str
) -> Term:
    """Return the aggregated similarity of the distinct words, by the named WordNet measure."""
    similarity = aggregate(pair, _distinct(a), _distinct(b), pair.lexicon.measure(word_measure))
    return noting_other_senses(similarity, [*a, *b])


def _distinct(words: Sequence[Word]) -> list[Word]:
    return list({(word.lemma, word.pos): word for word in words}.values())


def whole_texts(pair: AlignedPair, word_measure: str) -> Term:
    return best_matches(pair, pair.a.tokens, pair.b.tokens, word_measure)


def differing_words(pair: AlignedPair, word_measure: str) -> Term:
    shared = {word.lemma for word in pair.a.tokens} & {word.lemma for word in pair.b.tokens}
    a = [word for word in pair.a.tokens if word.lemma not in shared]
    b = [word for word in pair.b.tokens if word.lemma not in shared]
    if not a or not b:
        return one_sided(a, b, "words of its own")
    return best_matches(pair, a, b, word_measure)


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
