"""How much of each text the other one covers, word by word."""

from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from itertools import product
from typing import NamedTuple

import numpy as np

from semsim.core.lexicon import LEARNED
from semsim.core.text import Text
from semsim.pipeline.aligned_pair import AlignedPair
from semsim.pipeline.alignment.matching import constrain, maxima
from semsim.pipeline.measures.registry import Family
from semsim.pipeline.measures.terms import Fact, Item, Operator, Term, count, maximum, minimum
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
_PICKS = {"min": minimum, "max": maximum}
_CLASS_OF = {pos: name for name, listed in _CLASSES.items() for pos in listed}


class Cover(NamedTuple):
    """For each word of one text."""

    side: str
    text: Text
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

    def rarity(self, weights: np.ndarray | None = None) -> Term:
        own = self.weight if weights is None else weights

        def items() -> Iterator[Item]:
            return (Item(w.form, own[w.position]) for w in self.text.words if own[w.position])

        return Fact(own.sum(), f"Σ rarity in {self.side}", items)

    def weighted(self, name: str, values: np.ndarray, weights: np.ndarray | None = None) -> Term:
        own = self.weight if weights is None else weights

        def items() -> Iterator[Item]:
            for word, weight, value in zip(self.text.words, own, values, strict=True):
                if weight:
                    yield Item(f"{word.form}: {weight:.3f} × {value:.3f} ≈", weight * value)

        return Fact(own @ values, f"Σ rarity × {name} in {self.side}", items)

    def unmatched(self, kind: str = "") -> Term:
        """Of one class of words, or of all."""
        missing = self.missing
        chosen = self.kind == kind if kind else np.ones(len(missing), bool)

        def items() -> Iterator[Item]:
            for k in np.flatnonzero(chosen & (self.weight > 0)):
                factors = f"{self.weight[k]:.3f} × (1 − {self.nearest[k]:.3f})"
                factors += f" × (1 − {self.linked[k]:.3f} / 2)"
                yield Item(f"{self.text.words[k].form}: {factors} ≈", missing[k])

        return Fact(missing[chosen].sum(), f"Unmatched {kind or 'words'} in {self.side}", items)


def _cover(pair: AlignedPair, side: str, linked: np.ndarray, nearest: np.ndarray) -> Cover:
    text, language = pair.sides[side == "B"]
    weights = np.zeros(len(text.words))
    for word in text.tokens:
        weights[word.position] = 0 if word.position in text.trace else language.rarity(word.lower)
    classes = np.array([_CLASS_OF.get(word.pos, "") for word in text.words])
    return Cover(side, text, weights, linked, nearest.clip(0, 1), classes)


@remembered
def covers(pair: AlignedPair) -> tuple[Cover, Cover]:
    vectors_a, vectors_b = (encoding.words for encoding in pair.encodings)
    rows, columns = range(len(vectors_a)), range(len(vectors_b))

    def cosines(some: slice) -> np.ndarray:
        return constrain(vectors_a[some] @ vectors_b.T, rows[some], columns, pair.constraints)

    linked_a, linked_b = pair.alignment(LEARNED).strongest()
    nearest_a, nearest_b = maxima(cosines, len(rows), len(columns))
    return _cover(pair, "A", linked_a, nearest_a), _cover(pair, "B", linked_b, nearest_b)


def passages(pair: AlignedPair) -> Term:
    return Fact(len(pair.passages), "Passages, which are sentences paired up")


def share(pair: AlignedPair, field: str, pick: Operator) -> Term:
    shares = []
    for cover in covers(pair):
        covered = cover.weighted(field, getattr(cover, field)) / cover.rarity()
        shares.append(covered.named(f"Covered share of {cover.side}"))
    return pick(*shares)


for _field, _what in (("linked", "Linked words"), ("nearest", "Similar words")):
    for _pick, _which in (("min", "less"), ("max", "better")):
        FAMILY.measure(
            f"{_what} in the {_which} covered text",
            f"{_pick} over both texts of Σ rarity · {_field} / Σ rarity",
            name=f"{_field}_share_{_pick}",
            meaning=f"Share of the {_which} covered text, by rarity of its words, that has "
            + ("a link." if _field == "linked" else "a word of similar meaning in the other."),
            needs=_NEEDS,
            direction=1,
        )(partial(share, field=_field, pick=_PICKS[_pick]))


def unmatched(pair: AlignedPair, pick: Operator) -> Term:
    """Amounts grow with length, so they are divided by the root of the number of passages."""
    a, b = covers(pair)
    return pick(a.unmatched(), b.unmatched()) / passages(pair) ** 0.5


for _pick, _title in (
    ("min", "Content that each text has alone"),
    ("max", "Content that one text adds"),
):
    FAMILY.measure(
        _title,
        f"{_pick} over both texts of Σ rarity · (1 − similarity) · (1 − link / 2) / √passages",
        name=f"unmatched_{_pick}",
        meaning="The amount without a counterpart, in the text that has "
        f"{'less' if _pick == 'min' else 'more'} of it.",
        needs=_NEEDS,
        direction=-1,
    )(partial(unmatched, pick=_PICKS[_pick]))


def unmatched_of_kind(pair: AlignedPair, kind: str) -> Term:
    """The geometric mean is large only where both texts have such words left over."""
    a, b = ((c.unmatched(kind) / c.rarity()).named(f"Share of {c.side}") for c in covers(pair))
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
def kept_dependencies(pair: AlignedPair) -> Term:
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
                kept_a.add(frozenset((one, other)))
                kept_b.add(image)
    kept = _joined("Kept in A", pair.a, kept_a) + _joined("Kept in B", pair.b, kept_b)
    return kept / (_joined("All in A", pair.a, in_a) + _joined("All in B", pair.b, in_b))


def _joined(label: str, text: Text, edges: set[frozenset[int]]) -> Term:
    return count(label, edges, lambda edge: " – ".join(text.words[k].form for k in sorted(edge)))


DIRECTION = Family("direction", "Which text says more")


def uncovered(pair: AlignedPair, side: int, worst: bool) -> Term:
    cover = covers(pair)[side]
    if not worst:
        return cover.unmatched() / cover.rarity()
    k = cover.missing.argmax()
    rarity = Fact(cover.weight[k], f"Rarity of “{cover.text.words[k].form}”")
    similarity = Fact(cover.nearest[k], "Its similarity to the nearest word")
    return rarity * (1 - similarity) * (1 - Fact(cover.linked[k], "Its strongest link") / 2)


for _side, _name in enumerate("AB"):
    for _worst, _what in ((False, "Share"), (True, "Weightiest word")):
        DIRECTION.measure(
            f"{_what} of {_name} without a counterpart",
            ("max of {}" if _worst else "Σ {} / Σ rarity").format(
                "rarity · (1 − similarity) · (1 − link / 2)"
            ),
            name=f"uncovered_{'word' if _worst else 'share'}_{_name.lower()}",
            meaning=f"{_what} of {_name} that the other text has nothing like.",
            needs=_NEEDS,
            direction=-1,
        )(partial(uncovered, side=_side, worst=_worst))
