"""Runs the detectors over each passage. Each explains words, which the later ones then skip."""

from dataclasses import dataclass

from semsim.core.difference import Account, Change
from semsim.core.lexicon import LEARNED
from semsim.core.pair import Pair
from semsim.core.passage import Passage
from semsim.core.pipeline import Rules
from semsim.lang.en.rules.antonyms import opposed_words
from semsim.lang.en.rules.correspondence import Side, face
from semsim.lang.en.rules.entities import changed_names
from semsim.lang.en.rules.modality import changed_modals
from semsim.lang.en.rules.negation import judge, unmatched_negations
from semsim.lang.en.rules.numbers import changed_numbers
from semsim.lang.en.rules.roles import swapped_roles
from semsim.lang.en.rules.unshared import unshared, without_moved
from semsim.lang.en.rules.wording import describe

_SAME_SUBJECT = 0.4
"""Below this sentence cosine, and with few links, one text is no edit of the other."""


@dataclass(frozen=True)
class LinkRules(Rules):
    name = "en-link-rules-1"
    describe = staticmethod(describe)

    def account(self, pair: Pair) -> Account:
        found = []
        for passage, part in pair.parts:
            found += [change.placed(passage) for change in _detect(part, passage)]
        if len(pair.parts) > 1:
            found = without_moved(found, pair.a, pair.b, pair.alignment(LEARNED).links)
        for a, b, _ in pair.passages:
            if not (a and b):
                found.append(Change("omission" if a else "addition", tuple(a), tuple(b)))
        return Account(found)


def _detect(pair: Pair, passage: Passage) -> list[Change]:
    if [word.lower for word in pair.a.words] == [word.lower for word in pair.b.words]:
        return []
    a, b = face(pair, Side)
    linked = (len(a.linked) + len(b.linked)) / (len(a.words) + len(b.words))
    if passage.similarity < _SAME_SUBJECT and linked < 0.5 and len(a.words + b.words) > 4:
        return unshared(a, b)
    found = changed_numbers(a, b)
    found += changed_names(a, b)
    found += _changed_polarity(a, b)
    found += swapped_roles(a, b)
    found += changed_modals(a, b)
    return found + unshared(a, b)


def _changed_polarity(a: Side, b: Side) -> list[Change]:
    """Negations and antonyms, less those that cancel: 'did not win' and 'lost'."""
    negations, opposites = unmatched_negations(a, b), opposed_words(a, b)
    found = []
    for side, negation in negations:
        inside = [words for words in opposites if words[side is b] in negation.scope]
        if inside:
            opposites.remove(inside[0])
        elif change := judge(side, negation):
            found.append(change)
    return found + [a.change("antonym", [x], [y]) for x, y in opposites]
