"""Negations that only one text has."""

from itertools import product

from semsim.core.cues import Negation
from semsim.core.difference import Change
from semsim.core.text import Word
from semsim.pipeline.differences.kinds import PROPOSED
from semsim.pipeline.differences.sides import SUSPECT, Run, Side, positions


def unmatched_negations(a: Side, b: Side) -> list[tuple[Side, Negation]]:
    """Those that remain when the negations of both texts are paired off, the surest pairs first."""
    left, right = (list(side.language.negations(side.text)) for side in (a, b))
    # Languages put a negation in different places, so between two only a surplus proves a change.
    for most_doubt in range(2 + a.is_translated):
        for own, other in product(list(left), list(right)):
            outside = _lies_outside(a, own, other), _lies_outside(b, other, own)
            doubt = (outside != (False, False)) + all(outside)
            if doubt <= most_doubt and own in left and other in right:
                left.remove(own)
                right.remove(other)
    found = [(a, negation) for negation in left] + [(b, negation) for negation in right]
    return [(side, negation) for side, negation in found if _denies_something(side, negation)]


def _lies_outside(side: Side, own: Negation, other: Negation) -> bool | None:
    """Whether the other text says the negated word outside its own negation; None if unsaid."""
    counterpart = side.counterpart(own.target)
    return counterpart and counterpart not in other.scope


def _denies_something(side: Side, negation: Negation) -> bool:
    """Not if it only asks, or if the other text lacks the whole clause."""
    asks = side.words[-1].form == "?" and negation.cues[0].lower in side.cues.rhetorical_negators
    return not asks and bool(
        side.counterpart(negation.target) or any(map(side.partners, negation.scope))
    )


def is_made_up_for(side: Side, negation: Negation) -> bool:
    """Whether other wording stands for the negation. If so, that wording is explained."""
    other, target = side.other, negation.target
    counterparts = [partner for word in negation.scope for partner in side.partners(word)]
    if not any(map(other.is_content, counterparts)) and not side.counterpart(target):
        return True
    sentences = {word.sentence for word in counterparts}
    nearby = [(other, word) for word in other.words if word.sentence in sentences]
    for owner, word in nearby + [(side, target)] * (target.pos != "NOUN"):  # as in "not unsafe"
        if owner.is_free(word) and _is_a_new_negative(owner, word):
            owner.explain([word])
            side.explain([target])
            return True
    return False


def _is_a_new_negative(side: Side, word: Word) -> bool:
    """Whether a word is negative in itself, and not merely the word that it is linked to."""
    other = side.other
    if side.is_kept(word) or not side.language.implies_negation(word):
        return False
    if word.lemma in side.cues.weak_negatives:
        return sum(other.is_content(own) and not other.is_kept(own) for own in other.words) > 1
    return not any(
        other.language.implies_negation(partner)
        or (side.dictionary.are_related(word, partner) and partner.lemma not in word.lemma)
        for partner in side.partners(word)
    )


def changed_negations(a: Side, b: Side) -> list[Change]:
    """Those unmatched negations that the evidence suspects."""
    changes = []
    for side, negation in unmatched_negations(a, b):
        other, target = side.other, negation.target
        twin, own = side.counterpart(target), list(negation.cues)
        if not all(map(side.is_free, own)) or side.probability(own) < SUSPECT:
            continue
        if any(_is_a_rival_quantifier(side, cue) for cue in own):
            continue
        is_kept = twin is not None and (
            twin.lemma == target.lemma
            or (side.is_translated and side.likeliest_kind(target) == "negation")
        )
        if side.is_free(target) and (is_kept or side.probability([target]) < SUSPECT):
            own.append(target)
        theirs = [twin] if twin and other.is_free(twin) and target in own else []
        is_negated_too = any(
            twin in found.scope and other.probability(found.cues) < SUSPECT
            for found in other.language.negations(other.text)
        )
        if is_negated_too or side.kinds(own, theirs)["negation"] <= PROPOSED:
            continue
        if twin:  # the “wo” of “won't” is still “will”
            for auxiliary, same in _shared_auxiliaries(side, target, twin):
                if max(side.probability([auxiliary]), other.probability([same])) >= SUSPECT:
                    own.append(auxiliary)
                    theirs.append(same)
        for owner, words in ((side, own), (other, theirs)):
            words += _supports(owner, words)
            owner.explain(words)
        focus = (target.position,), positions(negation.cues)
        changes.append(side.change("negation", own, theirs)._replace(side=side.name, focus=focus))
    return changes


def _shared_auxiliaries(side: Side, word: Word, twin: Word) -> list[tuple[Word, Word]]:
    """Return the free auxiliaries that a negated word and its twin both have."""
    found = []
    for owner, below in ((side, word), (side.other, twin)):
        verb = below.head if below.pos not in ("VERB", "AUX") else below.position
        children = filter(owner.is_free, owner.text.children[verb])
        found.append([child for child in children if child.relation.startswith("aux")])
    return [(x, y) for x, y in product(*found) if x.lemma == y.lemma]


def _is_a_rival_quantifier(side: Side, cue: Word) -> bool:
    """As “none” in the place of “some”: the two are one exchange, not two changes."""
    other = side.other
    return any(
        other.likeliest_kind(word) == "quantifier" and side.in_same_slot(cue, word)
        for word in other.suspects()
    )


def _supports(side: Side, words: Run) -> Run:
    """What comes and goes with a negation."""
    heads = {word.position for word in words} | {word.head for word in words}
    doubted = [word for word in side.suspects() if side.likeliest_kind(word) == "negation"]
    auxiliaries = [word for word in doubted if word.pos == "AUX"]
    return [
        word
        for word in side.text.tokens
        if side.is_free(word)
        and word not in words
        and (word.head in heads or word.lower in side.cues.yes_and_no)
        and (
            word.lemma in side.cues.negation_supports
            or word in auxiliaries
            or any(word.end == w.start for w in words)
        )
        and not (side.is_kept(word) and side.partners(word) and word.pos != "AUX")
    ]
