"""Rules that overrule the learner and give the top of the scale."""

import re
from collections.abc import Callable
from typing import NamedTuple

from semsim.core.text import Text
from semsim.pipeline.aligned_pair import AlignedPair


class Override(NamedTuple):
    """A test of a pair, with the title and meaning of the contribution that it makes."""

    applies: Callable[[AlignedPair], bool]
    title: str
    meaning: str


def _same_words(pair: AlignedPair) -> bool:
    """Return whether the texts have the same words, and nothing else sets them apart.

    The same words may still differ in a tag or a heading, or be a translation not made.
    """
    if _forms_outside_trace(pair.a) != _forms_outside_trace(pair.b) or pair.constraints:
        return False
    return not any(change.least_cost for change in pair.changes)


def _forms_outside_trace(text: Text) -> list[str]:
    return [word.form for word in text.words if word.position not in text.trace]


def _same_letters(pair: AlignedPair) -> bool:
    a, b = (re.sub("[^a-zA-Z0-9]", "", text.string) for text in (pair.a, pair.b))
    return bool(a) and a == b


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
