"""SemantiKLUE's measures on the dependency graphs (§2.5)."""

import numpy as np

from semsim.core.matching import ONE_TO_ONE, best_total
from semsim.core.pair import Pair
from semsim.core.text import Text
from semsim.lang.en import relations
from semsim.measures.formulas import jaccard, mean
from semsim.measures.registry import SEMANTIKLUE, Family
from semsim.measures.semantiklue.document import LEMMAS

FAMILY = Family("dependency", "Grammar", SEMANTIKLUE)


def _labels(text: Text) -> list[str]:
    return [dependency.label for dependency in text.dependencies]


@FAMILY.measure("Shared grammatical relations", "|A ∩ B| / |A ∪ B|", undefined=1.0)
def relation_overlap(pair: Pair) -> float | None:
    """Share of all kinds of grammatical relation that occur in both texts."""
    return jaccard(_labels(pair.a), _labels(pair.b))


@FAMILY.measure(
    "Similar grammatical relations",
    "mean of 1 − log(distance + 1) / log(2 · depth) over matched relations",
    undefined=1.0,
)
def relation_similarity(pair: Pair) -> float | None:
    """How close the best-matching relations of the two texts are in the Stanford hierarchy."""
    a, b = _labels(pair.a), _labels(pair.b)
    if not a or not b:
        return 0.0 if a or b else None
    (kinds_a, rows), (kinds_b, columns) = (np.unique(x, return_inverse=True) for x in (a, b))
    distances = np.array([[relations.distance(str(x), str(y)) for y in kinds_b] for x in kinds_a])
    similarity = 1 - np.log(distances + 1) / np.log(2 * relations.DEPTH)
    return best_total(similarity, rows, columns) / min(len(a), len(b))


@FAMILY.measure(
    "Linked words have linked neighbours",
    "mean over links of |N_A ∩ N_B| / |N_A ∪ N_B|",
    needs=(LEMMAS.word_measure,),
    stands_in_for=LEMMAS.stands_in_for,
)
def neighbour_overlap(pair: Pair) -> float | None:
    """How far linked words are attached to the same things in their two graphs."""
    links = pair.alignment(LEMMAS.word_measure).links
    partner = {link.a: link.b for link in links if link.kind == ONE_TO_ONE}
    overlaps = []
    for a, b in partner.items():
        carried_over = [partner[word] for word in pair.a.neighbours(a) if word in partner]
        overlap = jaccard(carried_over, pair.b.neighbours(b))
        overlaps.append(1.0 if overlap is None else overlap)
    return mean(overlaps)
