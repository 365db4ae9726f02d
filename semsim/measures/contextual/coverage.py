"""How much of each text the other one covers, word by word."""

from collections import defaultdict
from collections.abc import Callable
from functools import partial
from itertools import product
from typing import NamedTuple

import numpy as np

from semsim.core.lexicon import LEARNED
from semsim.core.matching import constrain, maxima
from semsim.core.pair import Pair
from semsim.core.text import Text
from semsim.measures.registry import Family
from semsim.runtime.caching import remembered

FAMILY = Family("coverage", "Words with a counterpart")

_NEEDS = ("encoder", "wordnet")
_CLASSES = {
    "nouns": ("NOUN",),
    "names": ("PROPN",),
    "verbs": ("VERB",),
    "descriptions": ("ADJ", "ADV"),
    "numbers": ("NUM",),
}
_CLASS_OF = {pos: name for name, listed in _CLASSES.items() for pos in listed}


class Cover(NamedTuple):
    """For each word of one text."""

    weight: np.ndarray
    """Rare words count more, and punctuation not at all."""
    linked: np.ndarray
    """How likely it is to have a link."""
    nearest: np.ndarray
    """Its contextual similarity to the most similar word of the other text."""
    kind: np.ndarray

    @property
    def missing(self) -> np.ndarray:
        """The part of its weight that has no counterpart."""
        return self.weight * (1 - self.nearest) * (1 - self.linked / 2)


def _cover(pair: Pair, text: Text, linked: np.ndarray, nearest: np.ndarray) -> Cover:
    weights = np.zeros(len(text.words))
    for word in text.tokens:
        weights[word.position] = pair.language.rarity(word.lower)
    classes = np.array([_CLASS_OF.get(word.pos, "") for word in text.words])
    return Cover(weights, linked, nearest.clip(0, 1), classes)


@remembered
def covers(pair: Pair) -> tuple[Cover, Cover]:
    vectors_a, vectors_b = (encoding.words for encoding in pair.encodings)
    rows, columns = range(len(vectors_a)), range(len(vectors_b))

    def cosines(some: slice) -> np.ndarray:
        return constrain(vectors_a[some] @ vectors_b.T, rows[some], columns, pair.constraints)

    linked_a, linked_b = pair.alignment(LEARNED).strongest()
    nearest_a, nearest_b = maxima(cosines, len(rows), len(columns))
    return _cover(pair, pair.a, linked_a, nearest_a), _cover(pair, pair.b, linked_b, nearest_b)


def _per_passage(pair: Pair) -> float:
    """Amounts grow with length, so they are divided by this."""
    return len(pair.passages) ** 0.5


def share(pair: Pair, field: str, pick: Callable[..., float]) -> float:
    return pick(c.weight @ getattr(c, field) / c.weight.sum() for c in covers(pair))


for _field, _what in (("linked", "Linked words"), ("nearest", "Similar words")):
    for _pick, _which in ((min, "less"), (max, "better")):
        FAMILY.measure(
            f"{_what} in the {_which} covered text",
            f"{_pick.__name__} over both texts of Σ rarity · {_field} / Σ rarity",
            name=f"{_field}_share_{_pick.__name__}",
            meaning=f"Share of the {_which} covered text, by rarity of its words, that has "
            + ("a link." if _field == "linked" else "a word of similar meaning in the other."),
            needs=_NEEDS,
            direction=1,
        )(partial(share, field=_field, pick=_pick))


def unmatched(pair: Pair, pick: Callable[..., float]) -> float:
    return pick(c.missing.sum() for c in covers(pair)) / _per_passage(pair)


for _pick, _title in (
    (min, "Content that each text has alone"),
    (max, "Content that one text adds"),
):
    FAMILY.measure(
        _title,
        f"{_pick.__name__} over both texts of Σ rarity · (1 − similarity) · (1 − link / 2)",
        name=f"unmatched_{_pick.__name__}",
        meaning="The amount without a counterpart, in the text that has "
        f"{'less' if _pick is min else 'more'} of it.",
        needs=_NEEDS,
        direction=-1,
    )(partial(unmatched, pick=_pick))


def unmatched_of_kind(pair: Pair, kind: str) -> float:
    """The geometric mean is large only where both texts have such words left over."""
    a, b = (c.missing[c.kind == kind].sum() / c.weight.sum() for c in covers(pair))
    return (a * b) ** 0.5 + (a + b) / 8


for _kind in _CLASSES:
    FAMILY.measure(
        f"Different {_kind}",
        "√(a · b) + (a + b) / 8, of each text's unmatched share in this class",
        name=f"unmatched_{_kind}",
        meaning=f"How far the texts have {_kind} that the other has nothing like.",
        needs=_NEEDS,
        direction=-1,
    )(partial(unmatched_of_kind, kind=_kind))


@FAMILY.measure(
    "Linked words in the same relations",
    "kept dependencies / all",
    needs=_NEEDS,
    direction=1,
    undefined=1.0,
)
def kept_dependencies(pair: Pair) -> float | None:
    """Share of the dependencies of both texts whose two words are joined in the other text too."""
    partners = defaultdict(list)
    for link in pair.alignment(LEARNED).links:
        partners[link.a].append(link.b)
    in_a = {frozenset((edge.head, edge.dependent)) for edge in pair.a.dependencies}
    in_b = {frozenset((edge.head, edge.dependent)) for edge in pair.b.dependencies}
    kept_a, kept_b = set(), set()
    for one, other in in_a:
        for image in map(frozenset, product(partners[one], partners[other])):
            if image in in_b:
                kept_a.add((one, other))
                kept_b.add(image)
    return (len(kept_a) + len(kept_b)) / (len(in_a) + len(in_b)) if in_a or in_b else None


DIRECTION = Family("direction", "Which text says more")


def uncovered(pair: Pair, side: int, worst: bool) -> float:
    cover = covers(pair)[side]
    return cover.missing.max() if worst else cover.missing.sum() / cover.weight.sum()


for _side, _name in enumerate("AB"):
    for _worst, _what in ((False, "Share"), (True, "Weightiest word")):
        DIRECTION.measure(
            f"{_what} of {_name} without a counterpart",
            f"{'max' if _worst else 'mean'} of rarity · (1 − similarity) · (1 − link / 2)",
            name=f"uncovered_{'word' if _worst else 'share'}_{_name.lower()}",
            meaning=f"{_what} of {_name} that the other text has nothing like.",
            needs=_NEEDS,
            direction=-1,
        )(partial(uncovered, side=_side, worst=_worst))
