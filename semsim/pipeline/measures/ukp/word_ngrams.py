"""UKP's word n-grams (§2.1), over lemmas."""

from collections.abc import Callable
from functools import partial
from itertools import product
from typing import NamedTuple

from semsim.pipeline.aligned_pair import AlignedPair
from semsim.pipeline.measures.formulas import containment, jaccard, ngrams
from semsim.pipeline.measures.registry import UKP, Family
from semsim.pipeline.measures.terms import Term

FAMILY = Family("word-ngrams", "Shared runs of words", UKP)


class SetComparison(NamedTuple):
    """A way to compare two sets of n-grams. In `title` and `meaning`, {} stands for the n-grams."""

    name: str
    function: Callable[..., Term]
    title: str
    meaning: str
    formula: str
    technical_name: str

    def known_as(self, unit: str, n: int) -> str:
        """Return what the literature calls this comparison of n-grams of that unit."""
        size = {1: "unigrams", 2: "bigrams", 3: "trigrams"}.get(n, f"{n}-grams")
        return f"{self.technical_name} of {unit} n-grams ({size})"


CONTAINMENT = SetComparison(
    name="containment",
    function=containment,
    title="{} of A found in B",
    meaning="Share of A's {} that B has too",
    formula="|A ∩ B| / |A|",
    technical_name="containment",
)
JACCARD = SetComparison(
    name="jaccard",
    function=jaccard,
    title="{} in both texts",
    meaning="Share of all {} that occur in both texts",
    formula="|A ∩ B| / |A ∪ B|",
    technical_name="Jaccard coefficient",
)


def runs_of(n: int, things: str) -> str:
    """Return the plain name of the n-grams, such as “runs of 2 words”."""
    return f"runs of {n} {things}" if n > 1 else things


def word_overlap(pair: AlignedPair, compare: Callable[..., Term], n: int) -> Term:
    a = [word.lemma for word in pair.a.words]
    b = [word.lemma for word in pair.b.words]
    return compare(ngrams(a, n), ngrams(b, n))


def content_overlap(pair: AlignedPair, compare: Callable[..., Term], n: int) -> Term:
    def stop_words() -> list[str]:
        return [word.form for word in pair.a.tokens + pair.b.tokens if word.is_stop]

    a = [word.lemma for word in pair.a.content]
    b = [word.lemma for word in pair.b.content]
    return compare(ngrams(a, n), ngrams(b, n)).noting("Not counted, as stop words", stop_words)


def _register(comparison: SetComparison, n: int) -> None:
    runs = runs_of(n, "words")
    FAMILY.measure(
        comparison.title.format(runs.capitalize()),
        comparison.formula,
        name=f"word_{n}gram_{comparison.name}",
        meaning=f"{comparison.meaning.format(runs)}.",
        known_as=comparison.known_as("word", n),
    )(partial(word_overlap, compare=comparison.function, n=n))

    runs = runs_of(n, "content words")
    FAMILY.measure(
        comparison.title.format(runs.capitalize()),
        comparison.formula,
        name=f"content_{n}gram_{comparison.name}",
        meaning=f"{comparison.meaning.format(runs)}, leaving out stop words.",
        known_as=comparison.known_as("word", n),
    )(partial(content_overlap, compare=comparison.function, n=n))


for _comparison, _n in product((CONTAINMENT, JACCARD), range(1, 5)):
    _register(_comparison, _n)
