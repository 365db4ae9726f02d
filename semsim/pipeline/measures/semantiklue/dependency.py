"""SemantiKLUE's measures on the dependency graphs (§2.5)."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from semsim.core.link import ONE_TO_ONE
from semsim.core.text import Text, Word
from semsim.lang.en import relations
from semsim.pipeline.aligned_pair import AlignedPair
from semsim.pipeline.alignment.matching import best_total, match
from semsim.pipeline.measures.formulas import jaccard
from semsim.pipeline.measures.registry import SEMANTIKLUE, Family
from semsim.pipeline.measures.semantiklue.document import LEMMAS
from semsim.pipeline.measures.terms import Fact, Fallback, Item, Term, count, minimum, undefined

FAMILY = Family("dependency", "Grammar", SEMANTIKLUE)


def _labels(text: Text) -> list[str]:
    return [dependency.label for dependency in text.dependencies]


@FAMILY.measure(
    "Shared grammatical relations",
    "|A ∩ B| / |A ∪ B|",
    undefined=1.0,
    known_as="Jaccard coefficient",
)
def relation_overlap(pair: AlignedPair) -> Term:
    """Share of all kinds of grammatical relation that occur in both texts."""
    return jaccard(_labels(pair.a), _labels(pair.b))


@FAMILY.measure(
    "Similar grammatical relations",
    "mean of 1 − log(distance + 1) / log(2 · depth) over matched relations",
    undefined=1.0,
)
def relation_similarity(pair: AlignedPair) -> Term:
    """How close the best-matching relations of the two texts are in the Stanford hierarchy."""
    a, b = _labels(pair.a), _labels(pair.b)
    if not a and not b:
        return undefined("Neither text has a relation")
    if not a or not b:
        return Fallback(0, "Only one text has any relation, which counts as 0")
    kinds_a, rows = np.unique(a, return_inverse=True)
    kinds_b, columns = np.unique(b, return_inverse=True)
    similarity = np.zeros((len(kinds_a), len(kinds_b)))
    for row, kind_a in enumerate(kinds_a):
        for column, kind_b in enumerate(kinds_b):
            similarity[row, column] = relations.similarity(str(kind_a), str(kind_b))

    def matched() -> Iterator[Item]:
        for link in match(similarity[np.ix_(rows, columns)]):
            yield Item(f"{a[link.a]} – {b[link.b]}", link.weight)

    total = Fact(best_total(similarity, rows, columns), "Σ similarities of the matches", matched)
    return total / minimum(count("Relations in A", a), count("Relations in B", b))


@FAMILY.measure(
    "Linked words have linked neighbours",
    "mean over links of |N_A ∩ N_B| / |N_A ∪ N_B|",
    needs=(LEMMAS.word_measure,),
    stands_in_for=LEMMAS.stands_in_for,
)
def neighbour_overlap(pair: AlignedPair) -> Term:
    """How far linked words are attached to the same things in their two graphs."""
    links = pair.alignment(LEMMAS.word_measure).links
    partner = {link.a: link.b for link in links if link.kind == ONE_TO_ONE}
    neighbourhoods = []
    for a, b in partner.items():
        carried_over = {partner[word] for word in pair.a.neighbours(a) if word in partner}
        neighbours = pair.b.neighbours(b)
        shared = len(carried_over & neighbours)
        either = len(carried_over | neighbours)
        neighbourhoods.append(_Neighbourhood(pair.a.words[a], pair.b.words[b], shared, either))

    total = Fact(
        sum(neighbourhood.share for neighbourhood in neighbourhoods),
        "Σ shared neighbours / all",
        lambda: (neighbourhood.as_item() for neighbourhood in neighbourhoods),
    )
    return total / Fact(len(neighbourhoods), "Links")


class _Neighbourhood(NamedTuple):
    """Two linked words, with how many neighbours both have and how many either has."""

    a: Word
    b: Word
    shared: int
    either: int

    @property
    def share(self) -> float:
        return self.shared / self.either if self.either else 1.0

    def as_item(self) -> Item:
        words = f"{self.a.form} – {self.b.form}"
        if not self.either:
            return Item(f"{words}: no neighbours, which counts as", self.share)
        return Item(f"{words}: {self.shared} / {self.either} =", self.share)
