"""Rules that overrule the learner and give the top of the scale."""

import re
from collections.abc import Callable
from typing import NamedTuple

from semsim.pipeline.aligned_pair import AlignedPair


class Override(NamedTuple):
    applies: Callable[[AlignedPair], bool]
    title: str
    meaning: str


def _same_words(pair: AlignedPair) -> bool:
    """The same words may still differ in a tag or a heading, or be a translation not made."""
    a, b = ([w.form for w in own.words if w.position not in own.trace] for own in (pair.a, pair.b))
    return a == b and not pair.constraints and not any(c.least_cost for c in pair.changes)


def _same_letters(pair: AlignedPair) -> bool:
    a, b = (re.sub("[^a-zA-Z0-9]", "", text.string) for text in (pair.a, pair.b))
    return a == b != ""


OVERRIDES = {
    "identical": Override(
        _same_words,
        "Identical texts",
        "The texts are the same, word for word, so they get the top score.",
    ),
    "same_letters": Override(
        _same_letters,
        "Same letters and digits",
        "The texts match once all but a–z, A–Z and 0–9 is dropped, so they get the top score.",
    ),
}
