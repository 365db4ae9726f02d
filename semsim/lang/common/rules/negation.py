"""Negations that only one text has."""

from semsim.core.difference import Change
from semsim.core.text import Word
from semsim.lang.common.negation import Negation
from semsim.lang.common.rules.sides import LanguageSide
from semsim.lang.en.rules.correspondence import positions

_SAME_WORD = 0.7


def changed_negations(a: LanguageSide, b: LanguageSide) -> list[Change]:
    left, right = (side.language.negators.find(side.text) for side in (a, b))
    for side, listed in ((a, left), (b, right)):
        side.explain(cue for negation in listed for cue in negation.cues)
    found = []
    for side, own, others in ((a, left, right), (b, right, left)):
        # Languages put a negation in different places, so only a surplus proves a change.
        by_need = sorted(own, key=lambda negation: _is_answered(side, negation, others))
        for negation in by_need[: max(len(own) - len(others), 0)]:
            if change := _judge(side, negation):
                found.append(change)
    return found


def _is_answered(side: LanguageSide, own: Negation, others: list[Negation]) -> bool:
    theirs = {word.position for other in others for word in (*other.cues, other.target)}
    return any(w.position in theirs for x in (*own.cues, own.target) for w in side.partners(x))


def _judge(side: LanguageSide, negation: Negation) -> Change | None:
    """A change, unless the other text says it without a negator, or lacks the whole clause."""
    target, other = negation.target, side.other
    near = [*negation.cues, target, side.words[target.head], *side.text.children[target.position]]
    counterparts = [partner for word in near for partner in side.partners(word)]
    if not any(w.pos == "AUX" or other.language.is_content(w) for w in counterparts):
        return None
    heart = [partner for word in (*negation.cues, target) for partner in side.partners(word)]
    for word in other.words:
        is_beside = any(abs(word.position - partner.position) <= 2 for partner in counterparts)
        is_near = word in heart or (is_beside and word.position not in other.linked)
        if is_near and word.position not in other.explained and _makes_up(other, word):
            other.explain([word])
            side.explain([target])
            return None
    if target.position not in side.explained and _makes_up(side, target):  # not unsafe
        return None
    change = side.change("negation", [*negation.cues, target], side.partners(target)[:1])
    side.explain([target])
    other.explain(side.partners(target))
    return change._replace(
        side=side.name, focus=((target.position,), positions(negation.cues[-1:]))
    )


def _makes_up(side: LanguageSide, word: Word) -> bool:
    """Whether a word is negative in itself, and not merely the word that it is linked to."""
    if not side.language.negators.implies(word):
        return False
    negators, partners = side.other.language.negators, side.partners(word)
    return any(partner.lower in negators.words.split() for partner in partners) or not any(
        negators.implies(partner) or side.alike(word, partner) > _SAME_WORD for partner in partners
    )
