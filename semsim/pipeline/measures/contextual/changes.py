"""The differences as features. One counts for more, the more alike the texts otherwise are."""

from functools import partial

import numpy as np

from semsim.core.difference import ALTERATIONS, KIND_TITLES
from semsim.core.text import Text
from semsim.pipeline.aligned_pair import AlignedPair
from semsim.pipeline.measures.contextual.coverage import Cover, covers, passages, share
from semsim.pipeline.measures.formulas import changed_words
from semsim.pipeline.measures.registry import Family
from semsim.pipeline.measures.terms import Fact, Item, Term, absolute, count, maximum, minimum
from semsim.runtime.caching import remembered

FAMILY = Family("differences", "What changed", counts_changes=True)

PRICED = (*ALTERATIONS, "replacement", "omission", "addition")
_NEEDS = ("encoder", "wordnet")


def _words_in(pair: AlignedPair, side: str, *kinds: str) -> list[int]:
    return [
        k for change in pair.changes if change.kind in kinds for k in getattr(change, side.lower())
    ]


@remembered
def _otherwise_alike(pair: AlignedPair) -> Term:
    def rest(cover: Cover, other: Text) -> Term:
        text = cover.text
        lemmas = {word.lemma for word in other.words}
        # A negation shifts the vectors of the words around it, which are the same words still.
        kept = np.array([word.lemma in lemmas for word in text.words])
        belongs_to_change = np.array([word.pos == "AUX" for word in text.words])
        belongs_to_change[_words_in(pair, cover.side, *ALTERATIONS)] = True
        weights, alike = cover.weight * (kept | ~belongs_to_change), np.maximum(cover.nearest, kept)
        found = (cover.weighted("similarity", alike, weights) + 0.1) / (cover.rarity(weights) + 0.1)
        return found.named(f"Similarity of {cover.side}'s other words")

    of_a, of_b = covers(pair)
    return minimum(rest(of_a, pair.b), rest(of_b, pair.a)) ** 12


def change(pair: AlignedPair, kind: str) -> Term:
    changes = [c for c in pair.changes if pair.priced_kind(c.kind, PRICED) == kind]
    number = count("Such differences", changes, partial(changed_words, pair))
    if not changes:
        return number
    return (number / passages(pair)) ** 0.25 * _otherwise_alike(pair)


for _kind in (*ALTERATIONS, "replacement"):
    _title = KIND_TITLES[_kind]
    FAMILY.measure(
        _title,
        "(count / passages)^¼ · (similarity of the other words)¹²",
        name=f"{_kind}_difference",
        meaning=f"{_title} between the texts; it weighs more the more alike they otherwise are.",
        needs=_NEEDS,
        direction=-1,
    )(partial(change, kind=_kind))


@FAMILY.measure(
    "One text says more",
    "|omitted share − added share| · (similarity of the better covered text)⁴",
    needs=_NEEDS,
    direction=-1,
)
def omission_difference(pair: AlignedPair) -> Term:
    """How much more one text says than the other, which it otherwise contains."""
    a, b = covers(pair)
    omitted, added = _share_in(pair, a, "omission"), _share_in(pair, b, "addition")
    return absolute(omitted - added) * share(pair, "nearest", maximum) ** 4


def _share_in(pair: AlignedPair, cover: Cover, kind: str) -> Term:
    positions = _words_in(pair, cover.side, kind)
    rarity = Fact(
        cover.weight[positions].sum(),
        f"Σ rarity of what only {cover.side} says",
        lambda: (Item(cover.text.words[k].form, cover.weight[k]) for k in positions),
    )
    return rarity / cover.rarity()
