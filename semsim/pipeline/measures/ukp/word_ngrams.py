"""UKP's word n-grams (§2.1), over lemmas."""

from collections.abc import Callable
from functools import partial
from itertools import product

from semsim.pipeline.aligned_pair import AlignedPair
from semsim.pipeline.measures.formulas import containment, jaccard, ngrams
from semsim.pipeline.measures.registry import UKP, Family
from semsim.pipeline.measures.terms import Term

FAMILY = Family("word-ngrams", "Shared runs of words", UKP)

COMPARISONS = {
    containment: ("{} of A found in B", "Share of A's {} that B has too", "|A ∩ B| / |A|"),
    jaccard: ("{} in both texts", "Share of all {} that occur in both texts", "|A ∩ B| / |A ∪ B|"),
}
"""For each way to compare sets: a title, a meaning and the formula."""


def runs_of(n: int, things: str) -> str:
    return f"runs of {n} {things}" if n > 1 else things


def as_known(unit: str, n: int, compare: Callable[..., Term]) -> str:
    size = {1: "unigrams", 2: "bigrams", 3: "trigrams"}.get(n, f"{n}-grams")
    name = "Jaccard coefficient" if compare is jaccard else "containment"
    return f"{name} of {unit} n-grams ({size})"


def word_overlap(pair: AlignedPair, compare: Callable[..., Term], n: int, content: bool) -> Term:
    a, b = (text.content if content else text.words for text in (pair.a, pair.b))
    found = compare(ngrams([word.lemma for word in a], n), ngrams([word.lemma for word in b], n))
    if not content:
        return found
    words = pair.a.tokens + pair.b.tokens
    return found.noting("Not counted, as stop words", lambda: [w.form for w in words if w.is_stop])


for _compare, _n, _content in product(COMPARISONS, range(1, 5), (False, True)):
    _title, _meaning, _formula = COMPARISONS[_compare]
    _things = runs_of(_n, "content words" if _content else "words")
    FAMILY.measure(
        _title.format(_things.capitalize()),
        _formula,
        name=f"{'content' if _content else 'word'}_{_n}gram_{_compare.__name__}",
        meaning=_meaning.format(_things) + (", leaving out stop words." if _content else "."),
        known_as=as_known("word", _n, _compare),
    )(partial(word_overlap, compare=_compare, n=_n, content=_content))
