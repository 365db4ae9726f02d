"""What each text says that the other does not, for labels that depend on which text is which."""

from functools import partial

from semsim.pipeline.aligned_pair import AlignedPair
from semsim.pipeline.measures.contextual.coverage import covers
from semsim.pipeline.measures.registry import Family
from semsim.pipeline.measures.terms import Fact, Term

FAMILY = Family("direction", "Which text says more")

_NEEDS = ("encoder", "wordnet")
_MISSING_WEIGHT = "rarity · (1 − similarity) · (1 − link / 2)"


def uncovered_share(pair: AlignedPair, side: int) -> Term:
    cover = covers(pair)[side]
    return cover.unmatched() / cover.rarity()


def uncovered_word(pair: AlignedPair, side: int) -> Term:
    cover = covers(pair)[side]
    weightiest = cover.missing.argmax()
    rarity = Fact(cover.weight[weightiest], f"Rarity of “{cover.text.words[weightiest].form}”")
    similarity = Fact(cover.nearest[weightiest], "Its similarity to the nearest word")
    link = Fact(cover.linked[weightiest], "Its strongest link")
    return rarity * (1 - similarity) * (1 - link / 2)


for _side, _letter in enumerate("AB"):
    FAMILY.measure(
        f"Share of {_letter} without a counterpart",
        f"Σ {_MISSING_WEIGHT} / Σ rarity",
        name=f"uncovered_share_{_letter.lower()}",
        meaning=f"Share of {_letter} that the other text has nothing like.",
        needs=_NEEDS,
        direction=-1,
    )(partial(uncovered_share, side=_side))
    FAMILY.measure(
        f"Weightiest word of {_letter} without a counterpart",
        f"max of {_MISSING_WEIGHT}",
        name=f"uncovered_word_{_letter.lower()}",
        meaning=f"Weightiest word of {_letter} that the other text has nothing like.",
        needs=_NEEDS,
        direction=-1,
    )(partial(uncovered_word, side=_side))
