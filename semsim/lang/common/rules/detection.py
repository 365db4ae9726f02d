"""Runs the detectors over each passage. Each explains words, which the later ones then skip."""

from dataclasses import dataclass

from semsim.core.difference import Account, Change
from semsim.core.pair import Pair
from semsim.core.pipeline import Rules
from semsim.lang.common.rules.negation import changed_negations
from semsim.lang.common.rules.numbers import changed_numbers
from semsim.lang.common.rules.sides import sides_of
from semsim.lang.common.rules.words import unshared_words
from semsim.lang.en.rules.wording import describe

_SAME_SUBJECT = 0.35
"""Below this sentence cosine, one text is no edit of the other."""


@dataclass(frozen=True)
class MultilingualRules(Rules):
    name = "multilingual-rules-1"
    blind_spots = (
        "This model looks for changed negations, numbers and names, and for words that are "
        "replaced, left out or added. It does not look for swapped roles, or for a changed tense, "
        "quantifier, modality, pronoun or relation, and it misses many opposites."
    )
    describe = staticmethod(describe)

    def account(self, pair: Pair) -> Account:
        found = []
        for passage, part in pair.parts:
            changes = _detect(part) if passage.similarity >= _SAME_SUBJECT else _apart(part)
            found += [change.placed(passage) for change in changes]
        for a, b, _ in pair.passages:
            if not (a and b):
                found.append(Change("omission" if a else "addition", tuple(a), tuple(b)))
        return Account(found)


def _detect(pair: Pair) -> list[Change]:
    if [word.lower for word in pair.a.words] == [word.lower for word in pair.b.words]:
        return []
    a, b = sides_of(pair)
    return changed_numbers(a, b) + changed_negations(a, b) + unshared_words(a, b)


def _apart(pair: Pair) -> list[Change]:
    a, b = (tuple(range(len(text.words))) for text in (pair.a, pair.b))
    return [Change("omission", a, ()), Change("addition", (), b)]
