"""Negations that only one text has."""

import re
from dataclasses import dataclass

from semsim.core.difference import Change
from semsim.core.text import Text, Word
from semsim.lang.en.rules.correspondence import Side, is_content, positions, subtree
from semsim.lang.en.wordnet.relatives import are_related, has_negative_affix

_CUES = frozenset(
    """not never no nobody noone nothing none nowhere neither nor without cannot non hardly scarcely
    barely rarely seldom""".split()  # noqa: SIM905
)
_TAKE_A_VERB = frozenset({"fail", "refuse", "decline", "unable", "neglect", "unwilling"})
_IMPLICIT = _TAKE_A_VERB | frozenset(
    """lack absent absence miss deny reject forbid prohibit ban bar prevent avoid stop cease quit
    forget ignore exclude omit skip refrain free empty silent few little zero only except instead
    rather unless until yet still off out closed shut cancel doubt optional against alone wrong
    false too devoid failure refusal remain stay keep away abstain withhold oppose""".split()  # noqa: SIM905
)
"""Words that can say what the other text says with a negation, but prove none by themselves."""
_NOT_NEGATING = re.compile(
    r"not (only|just|merely)\b|no (doubt|matter|sooner|wonder)\b|no ?[.,] |nothing but\b|none other"
    r"|(no|not) (more|less|fewer|later|earlier) than\b|without (a )?(doubt|fail|delay)\b"
    r"|n['’]t (i|you|he|she|it|we|they|there) ?\?"
)
_CLAUSES = frozenset({"ccomp", "advcl", "relcl", "conj", "parataxis"})


@dataclass
class Negation:
    cue: list[Word]
    target: Word
    scope: list[Word]


def negations_in(text: Text) -> list[Negation]:
    found: list[Negation] = []
    for word in text.words:
        complement = [c for c in text.children[word.position] if c.relation == "xcomp"]
        if word.lemma in _TAKE_A_VERB and complement:
            found.append(Negation([word], complement[0], subtree(text, word, _CLAUSES)))
        elif word.lemma in _CUES and _negates(text, word):
            if word.lemma == "nor" and found:
                found[-1].cue.append(word)
            else:
                found.append(_with_scope(text, word))
    return found


def _negates(text: Text, cue: Word) -> bool:
    ahead = text.string[cue.start : cue.start + 30].lower()
    or_not = cue.lemma == "not" and text.words[cue.position - 1].lower == "or"
    return not or_not and not _NOT_NEGATING.match(ahead)


def _with_scope(text: Text, cue: Word) -> Negation:
    words, phrase = text.words, [cue]
    following = words[cue.position + 1 : cue.position + 3]
    if cue.lemma == "no" and following and following[0].lower in ("one", "longer", "-"):
        phrase.append(following[0])
    objects = [c for c in text.children[cue.position] if c.relation in ("pobj", "pcomp")]
    if cue.lemma == "without" and objects:
        return Negation(phrase, objects[0], subtree(text, objects[0]))
    target = words[cue.head]
    while target in phrase[1:] and target.head != target.position:
        target = words[target.head]
    if (target in phrase or cue.lemma == "non") and following:
        target = following[-1] if cue.lemma == "non" else following[0]
    predicate = target
    while predicate.relation in ("nsubj", "nsubjpass", "dobj", "attr", "acomp", "advmod", "aux"):
        if predicate.head == predicate.position:
            break
        predicate = words[predicate.head]
    if target.pos == "AUX":  # in "is not safe", it is safe that is denied
        said = ("acomp", "attr", "xcomp")
        target = next((c for c in text.children[target.position] if c.relation in said), target)
    return Negation(phrase, target, subtree(text, predicate, _CLAUSES))


def unmatched_negations(a: Side, b: Side) -> list[tuple[Side, Negation]]:
    """The negations that remain when those that both texts have are paired off."""
    left, right = negations_in(a.text), negations_in(b.text)
    for side, listed in ((a, left), (b, right)):
        side.explain(word for negation in listed for word in negation.cue)
    for strictly in (True, False):
        for own in list(left):
            for other in right:
                outside = _lies_outside(a, own, other), _lies_outside(b, other, own)
                if (outside == (False, False)) if strictly else not all(outside):
                    left.remove(own)
                    right.remove(other)
                    break
    return [(a, negation) for negation in left] + [(b, negation) for negation in right]


def _lies_outside(side: Side, own: Negation, other: Negation) -> bool | None:
    """Whether the other text says the negated word outside its own negation; None if unsaid."""
    counterpart = side.counterpart(own.target)
    return counterpart and counterpart not in other.scope


def judge(side: Side, negation: Negation) -> Change | None:
    """A change, unless the wording elsewhere makes up for the negation."""
    other = side.other
    counterparts = [c for word in negation.scope for c in side.partners(word)]
    if not any(map(is_content, counterparts)) and not side.counterpart(negation.target):
        return None  # the whole clause is missing from the other text
    sentences = {word.sentence for word in counterparts}
    for owner, words in (
        (other, [word for word in other.words if word.sentence in sentences]),
        (side, [negation.target] * (negation.target.pos != "NOUN")),
    ):
        for word in words:
            if word.position not in owner.explained and _makes_up_for_negation(owner, word):
                owner.explain([word])
                side.explain([negation.target])
                return None
    target = side.counterpart(negation.target)
    change = side.change("negation", [*negation.cue, negation.target], [target] if target else [])
    return change._replace(
        side=side.name, focus=((negation.target.position,), positions(negation.cue))
    )


def _makes_up_for_negation(side: Side, word: Word) -> bool:
    def is_negative(word: Word) -> bool:
        return word.lemma in _IMPLICIT or word.lower in _IMPLICIT or has_negative_affix(word)

    if side.is_kept(word) or not is_negative(word):
        return False
    if word.lemma in ("still", "yet", "only", "too", "out", "off", "remain", "stay", "keep"):
        # These stand for a negation only where the rest is reworded too.
        return sum(is_content(w) and not side.other.is_kept(w) for w in side.other.words) > 1
    return not any(
        is_negative(partner) or (are_related(word, partner) and not has_negative_affix(word))
        for partner in side.partners(word)
    )
