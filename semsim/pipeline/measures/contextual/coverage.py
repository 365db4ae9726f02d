"""How much of each text the other one covers, word by word."""

from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from itertools import product
from typing import Literal, NamedTuple

import numpy as np

from semsim.core.lexicon import LEARNED
from semsim.core.parts import Language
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
"""The universal parts of speech in each class of words that has a measure."""

_CLASS_OF = {pos: name for name, parts_of_speech in _CLASSES.items() for pos in parts_of_speech}
_PICKS = {"min": minimum, "max": maximum}


class Cover(NamedTuple):
    """How well the other text covers one text. Each array has a value for each word."""

    side: str
    text: Text
    weight: np.ndarray
    """Rare words count more, and punctuation not at all."""
    linked: np.ndarray
    """How likely it is to have a link."""
    nearest: np.ndarray
    """Its contextual similarity to the most similar word of the other text."""
    word_class: np.ndarray
    """Its key in `_CLASSES`, or an empty string."""

    @property
    def missing(self) -> np.ndarray:
        """The part of each word's weight that has no counterpart."""
        return self.weight * (1 - self.nearest) * (1 - self.linked / 2)

    def rarity(self, weights: np.ndarray | None = None) -> Term:
        """Return the sum of the words' weights, or of those given in their place."""
        if weights is None:
            weights = self.weight

        def items() -> Iterator[Item]:
            for word, weight in zip(self.text.words, weights, strict=True):
                if weight:
                    yield Item(word.form, weight)

        return Fact(weights.sum(), f"Σ rarity in {self.side}", items)

    def weighted(self, name: str, values: np.ndarray, weights: np.ndarray | None = None) -> Term:
        """Return the sum of weight × value over the words. The working calls the values `name`."""
        if weights is None:
            weights = self.weight

        def items() -> Iterator[Item]:
            for word, weight, value in zip(self.text.words, weights, values, strict=True):
                if weight:
                    yield Item(f"{word.form}: {weight:.3f} × {value:.3f} ≈", weight * value)

        return Fact(weights @ values, f"Σ rarity × {name} in {self.side}", items)

    def unmatched(self, word_class: str = "") -> Term:
        """Return the weight without a counterpart, in one class of words or in all."""
        missing = self.missing
        chosen = self.word_class == word_class if word_class else np.ones(len(missing), bool)

        def items() -> Iterator[Item]:
            for position in np.flatnonzero(chosen & (self.weight > 0)):
                factors = (
                    f"{self.weight[position]:.3f} × (1 − {self.nearest[position]:.3f})"
                    f" × (1 − {self.linked[position]:.3f} / 2)"
                )
                yield Item(f"{self.text.words[position].form}: {factors} ≈", missing[position])

        label = f"Unmatched {word_class or 'words'} in {self.side}"
        return Fact(missing[chosen].sum(), label, items)


def _cover(
    side: str, text: Text, language: Language, linked: np.ndarray, nearest: np.ndarray
) -> Cover:
    weights = np.zeros(len(text.words))
    for word in text.tokens:
        if word.position not in text.trace:
            weights[word.position] = language.rarity(word.lower)
    classes = np.array([_CLASS_OF.get(word.pos, "") for word in text.words])
    return Cover(side, text, weights, linked, nearest.clip(0, 1), classes)


def nearest_cosines(
    pair: AlignedPair, vectors_a: np.ndarray, vectors_b: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Return each word's highest cosine with a word of the other text, given their unit vectors."""
    rows = range(len(vectors_a))
    columns = range(len(vectors_b))

    def cosines(block: slice) -> np.ndarray:
        return constrain(vectors_a[block] @ vectors_b.T, rows[block], columns, pair.constraints)

    return maxima(cosines, len(rows), len(columns))


@remembered
def covers(pair: AlignedPair) -> tuple[Cover, Cover]:
    """Return how well B covers A, and how well A covers B."""
    encoding_a, encoding_b = pair.encodings
    language_a, language_b = pair.pipeline.languages
    linked_a, linked_b = pair.alignment(LEARNED).largest_weights()
    nearest_a, nearest_b = nearest_cosines(pair, encoding_a.words, encoding_b.words)
    return (
        _cover("A", pair.a, language_a, linked_a, nearest_a),
        _cover("B", pair.b, language_b, linked_b, nearest_b),
    )


def passages(pair: AlignedPair) -> Term:
    return Fact(len(pair.passages), "Passages, which are sentences paired up")


def share(pair: AlignedPair, field: Literal["linked", "nearest"], pick: Operator) -> Term:
    """Return the lower or the higher of the two texts' means of that field of `Cover`."""
    shares = []
    for cover in covers(pair):
        values = cover.linked if field == "linked" else cover.nearest
        covered = cover.weighted(field, values) / cover.rarity()
        shares.append(covered.named(f"Covered share of {cover.side}"))
    return pick(*shares)


def _register_shares(field: Literal["linked", "nearest"], words: str, counterpart: str) -> None:
    for pick, which in (("min", "less"), ("max", "better")):
        FAMILY.measure(
            f"{words} in the {which} covered text",
            f"{pick} over both texts of Σ rarity · {field} / Σ rarity",
            name=f"{field}_share_{pick}",
            meaning=(
                f"Share of the {which} covered text, by rarity of its words, "
                f"that has {counterpart}."
            ),
            needs=_NEEDS,
            direction=1,
        )(partial(share, field=field, pick=_PICKS[pick]))


_register_shares("linked", "Linked words", "a link")
_register_shares("nearest", "Similar words", "a word of similar meaning in the other")


def unmatched(pair: AlignedPair, pick: Operator) -> Term:
    """Return the lower or the higher of the two texts' amounts without a counterpart.

    Amounts grow with length, so they are divided by the root of the number of passages.
    """
    a, b = covers(pair)
    return pick(a.unmatched(), b.unmatched()) / passages(pair) ** 0.5


for _pick, _amount, _title in (
    ("min", "less", "Content that each text has alone"),
    ("max", "more", "Content that one text adds"),
):
    FAMILY.measure(
        _title,
        f"{_pick} over both texts of Σ rarity · (1 − similarity) · (1 − link / 2) / √passages",
        name=f"unmatched_{_pick}",
        meaning=f"The amount without a counterpart, in the text that has {_amount} of it.",
        needs=_NEEDS,
        direction=-1,
    )(partial(unmatched, pick=_PICKS[_pick]))


def unmatched_in_class(pair: AlignedPair, word_class: str) -> Term:
    """Return a blend of the two texts' unmatched shares in one class of words.

    Their geometric mean is large only where both texts have such words left over.
    """
    cover_a, cover_b = covers(pair)
    a = (cover_a.unmatched(word_class) / cover_a.rarity()).named("Share of A")
    b = (cover_b.unmatched(word_class) / cover_b.rarity()).named("Share of B")
    return (a * b) ** 0.5 + (a + b) / 8


for _class in _CLASSES:
    FAMILY.measure(
        f"Different {_class}",
        "√(a · b) + (a + b) / 8, of each text's unmatched share in this class",
        name=f"unmatched_{_class}",
        meaning=f"How far the texts have {_class} that the other has nothing like.",
        needs=_NEEDS,
        direction=-1,
    )(partial(unmatched_in_class, word_class=_class))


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

    in_a = _undirected_edges(pair.a)
    in_b = _undirected_edges(pair.b)
    kept_a = set()
    kept_b = set()
    for edge in in_a:
        one_end, other_end = edge
        for ends_in_b in product(partners[one_end], partners[other_end]):
            if frozenset(ends_in_b) in in_b:
                kept_a.add(edge)
                kept_b.add(frozenset(ends_in_b))

    kept = _count_edges("Kept in A", pair.a, kept_a) + _count_edges("Kept in B", pair.b, kept_b)
    return kept / (_count_edges("All in A", pair.a, in_a) + _count_edges("All in B", pair.b, in_b))


def _undirected_edges(text: Text) -> set[frozenset[int]]:
    return {frozenset((edge.head, edge.dependent)) for edge in text.dependencies}


def _count_edges(label: str, text: Text, edges: set[frozenset[int]]) -> Term:
    def name(edge: frozenset[int]) -> str:
        return " – ".join(text.words[position].form for position in sorted(edge))

    return count(label, edges, name)
