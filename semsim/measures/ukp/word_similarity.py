"""UKP's WordNet similarities, taken from words to texts after Mihalcea et al. (2006) (§2.2)."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import numpy as np

from semsim.core.lexicon import WordMeasure
from semsim.core.matching import constrain, maxima
from semsim.core.pair import Pair
from semsim.core.text import Word
from semsim.measures.idf import checksums, count_documents, distinct_texts, idf
from semsim.measures.registry import UKP, Family
from semsim.measures.statistics import statistic

FAMILY = Family("word-similarity", "Related words by WordNet", UKP)

FORMULA = "mean of both directions of Σ idf(w) · max similarity(w) / Σ idf(w)"
NEEDS = ("wordnet", "lemma-idf")


@statistic("lemma-idf")
def _frequencies(pairs: Sequence[Pair], gold: np.ndarray) -> dict[str, Any]:
    return count_documents(checksums(w.lemma for w in t.tokens) for t in distinct_texts(pairs))


def aggregate(
    pair: Pair, a: Sequence[Word], b: Sequence[Word], measure: WordMeasure, power: int = 1
) -> float:
    rows, columns = ([word.position for word in words] for words in (a, b))

    def matrix(some: slice) -> np.ndarray:
        return constrain(measure.matrix(a[some], b) ** power, rows[some], columns, pair.constraints)

    weights = idf(pair.statistics["lemma-idf"], checksums(word.lemma for word in (*a, *b)))
    best_for_a, best_for_b = maxima(matrix, len(a), len(b))
    from_a = np.average(best_for_a, weights=weights[: len(a)])
    from_b = np.average(best_for_b, weights=weights[len(a) :])
    return float(from_a + from_b) / 2


def best_matches(pair: Pair, a: Sequence[Word], b: Sequence[Word], word_measure: str) -> float:
    return aggregate(pair, _distinct(a), _distinct(b), pair.lexicon.measure(word_measure))


def _distinct(words: Sequence[Word]) -> list[Word]:
    return list({(word.lemma, word.pos): word for word in words}.values())


def whole_texts(pair: Pair, word_measure: str) -> float:
    return best_matches(pair, pair.a.tokens, pair.b.tokens, word_measure)


def differing_words(pair: Pair, word_measure: str) -> float:
    shared = {word.lemma for word in pair.a.tokens} & {word.lemma for word in pair.b.tokens}
    a, b = ([w for w in t.tokens if w.lemma not in shared] for t in (pair.a, pair.b))
    return best_matches(pair, a, b, word_measure) if a and b else float(not a and not b)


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
