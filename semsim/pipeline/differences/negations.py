"""Finds the negations that only one text has."""

from itertools import product

from semsim.core.cues import Negation
from semsim.core.difference import CONFIDENT, Change
from semsim.core.text import Word
from semsim.pipeline.differences.kinds import PROPOSED
from semsim.pipeline.differences.sides import SUSPECT, Run, Side, positions

# How much speaks against pairing a negation of A with one of B.
_NO_DOUBT = 0
_SOME_DOUBT = 1
_OF_OTHER_WORDS = 2


def changed_negations(a: Side, b: Side) -> list[Change]:
    """Take and return those unmatched negations that are certain, or that the evidence suspects."""
    changes = []
    for side, negation in unmatched_negations(a, b):
        if side.probability(negation.cues) < CONFIDENT and (
            twin := _plainly_denied(side, negation)
        ):
            side.mark_as_certain(negation.cues, [twin])
            changes.append(_taken(side, negation, [*negation.cues, negation.target], [twin]))
        elif change := _as_a_suspected_change(side, negation):
            changes.append(change)
    return changes


def _plainly_denied(side: Side, negation: Negation) -> Word | None:
    """Return the other text's predicate, if only its plain negation and quantities differ.

    The network takes “will on Monday” and “won't on Friday” for two statements that agree.
    """
    other, target = side.other, negation.target
    is_plain = all(cue.lemma in side.cues.plain_negators for cue in negation.cues)
    twin = side.counterpart(target)
    if not (is_plain and twin and twin.lemma == target.lemma):
        return None
    if not (side.are_free([*negation.cues, target]) and other.is_free(twin)):
        return None
    return twin if _skeleton(side, negation.cues) == _skeleton(other, []) else None


def _skeleton(side: Side, cues: Run) -> list[str]:
    """Return a text's lemmas without those cues and their “do”. Each quantity leaves a gap."""
    quantities = [quantity for quantity in side.quantities if not quantity.is_loose]
    in_quantities = {word for quantity in quantities for word in quantity.words}
    skeleton: list[str] = []
    for word in side.text.tokens:
        if word in cues or (word.pos == "AUX" and word.lemma in side.cues.negation_supports):
            continue
        if word not in in_quantities:
            skeleton.append(word.lemma)
        elif any(word == quantity.words[0] for quantity in quantities):
            skeleton.append("")
    return skeleton


def _as_a_suspected_change(side: Side, negation: Negation) -> Change | None:
    """Take the words of a negation and return its change, unless the evidence is against it."""
    other, target = side.other, negation.target
    if not side.are_free(negation.cues) or side.probability(negation.cues) < SUSPECT:
        return None
    if any(_is_a_rival_quantifier(side, cue) for cue in negation.cues):
        return None

    twin = side.counterpart(target)
    words = list(negation.cues)
    is_unchanged = _is_same_word(side, target, twin) or side.probability([target]) < SUSPECT
    if side.is_free(target) and is_unchanged:
        words.append(target)
    others = [twin] if twin and other.is_free(twin) and target in words else []
    if _is_plainly_negated(other, twin) or side.kinds(words, others)["negation"] <= PROPOSED:
        return None
    return _taken(side, negation, words, others)


def _taken(side: Side, negation: Negation, words: Run, others: Run) -> Change:
    """Take those words of both texts with their auxiliaries, and return them as the negation."""
    other, target = side.other, negation.target
    if twin := side.counterpart(target):  # the “wo” of “won't” is still “will”
        for auxiliary, its_twin in product(_auxiliaries(side, target), _auxiliaries(other, twin)):
            suspicion = max(side.probability([auxiliary]), other.probability([its_twin]))
            if auxiliary.lemma == its_twin.lemma and suspicion >= SUSPECT:
                words.append(auxiliary)
                others.append(its_twin)
    words += _supports(side, words)
    others += _supports(other, others)
    side.take(words)
    other.take(others)
    focus = (target.position,), positions(negation.cues)
    return side.change("negation", words, others)._replace(side=side.name, focus=focus)


def _is_same_word(side: Side, target: Word, twin: Word | None) -> bool:
    """Return whether the twin is the negated word itself, or seems to be its translation."""
    if twin is None:
        return False
    is_translation = side.is_translated and side.likeliest_kind(target) == "negation"
    return twin.lemma == target.lemma or is_translation


def _is_plainly_negated(side: Side, word: Word | None) -> bool:
    """Return whether the word stands under a negation that the evidence does not suspect."""
    return any(
        word in negation.scope and side.probability(negation.cues) < SUSPECT
        for negation in side.language.negations(side.text)
    )


def _auxiliaries(side: Side, word: Word) -> list[Word]:
    """Return the free auxiliaries of a verb, or of the verb above another word."""
    verb = word.position if word.pos in ("VERB", "AUX") else word.head
    children = side.text.children[verb]
    return [child for child in children if side.is_free(child) and child.relation.startswith("aux")]


def _is_a_rival_quantifier(side: Side, cue: Word) -> bool:
    """Return whether the cue replaces a quantifier: “none” for “some” is one change, not two."""
    other = side.other
    return any(
        other.likeliest_kind(word) == "quantifier" and side.in_same_slot(cue, word)
        for word in other.suspects()
    )


def _supports(side: Side, words: Run) -> Run:
    """Return the free words that come and go with a negation, such as the “did” of “did not”."""
    heads = {word.position for word in words} | {word.head for word in words}
    doubted_auxiliaries = [
        word
        for word in side.suspects()
        if word.pos == "AUX" and side.likeliest_kind(word) == "negation"
    ]
    supports = []
    for word in side.text.tokens:
        if not side.is_free(word) or word in words:
            continue
        is_attached = word.head in heads or word.lower in side.cues.yes_and_no
        can_support = (
            word.lemma in side.cues.negation_supports
            or word in doubted_auxiliaries
            or any(word.end == following.start for following in words)
        )
        if is_attached and can_support:
            has_stayed = side.is_kept(word) and side.partners(word) and word.pos != "AUX"
            if not has_stayed:
                supports.append(word)
    return supports


def unmatched_negations(a: Side, b: Side) -> list[tuple[Side, Negation]]:
    """Return the negations that remain when those of both texts are paired off, surest first."""
    of_a = list(a.language.negations(a.text))
    of_b = list(b.language.negations(b.text))
    # Languages put a negation in different places, so between two only a surplus proves a change.
    most_doubt = _OF_OTHER_WORDS if a.is_translated else _SOME_DOUBT
    for tolerated in range(most_doubt + 1):
        for in_a, in_b in product(list(of_a), list(of_b)):
            if in_a in of_a and in_b in of_b and _doubt(a, in_a, in_b) <= tolerated:
                of_a.remove(in_a)
                of_b.remove(in_b)
    unmatched = [(a, negation) for negation in of_a] + [(b, negation) for negation in of_b]
    return [(side, negation) for side, negation in unmatched if _denies_something(side, negation)]


def _doubt(a: Side, in_a: Negation, in_b: Negation) -> int:
    """Return how much speaks against two negations being the same one."""
    twin_in_b = a.counterpart(in_a.target)
    twin_in_a = a.other.counterpart(in_b.target)
    if twin_in_a is None or twin_in_b is None:
        return _SOME_DOUBT
    is_inside = twin_in_a in in_a.scope, twin_in_b in in_b.scope
    if all(is_inside):
        return _NO_DOUBT
    return _SOME_DOUBT if any(is_inside) else _OF_OTHER_WORDS


def _denies_something(side: Side, negation: Negation) -> bool:
    """Return False if the negation only asks, or if the other text lacks its whole clause."""
    if side.words[-1].form == "?" and negation.cues[0].lower in side.cues.rhetorical_negators:
        return False
    return bool(side.counterpart(negation.target)) or any(map(side.partners, negation.scope))


def is_made_up_for(side: Side, negation: Negation) -> bool:
    """Return whether other wording stands for the negation. If so, that wording is taken."""
    other, target = side.other, negation.target
    partners = [partner for word in negation.scope for partner in side.partners(word)]
    if not any(map(other.is_content, partners)) and not side.counterpart(target):
        return True
    sentences = {word.sentence for word in partners}
    candidates = [(other, word) for word in other.words if word.sentence in sentences]
    if target.pos != "NOUN":  # as in "not unsafe"
        candidates.append((side, target))
    for owner, word in candidates:
        if owner.is_free(word) and _is_a_new_negative(owner, word):
            owner.take([word])
            side.take([target])
            return True
    return False


def _is_a_new_negative(side: Side, word: Word) -> bool:
    """Return whether a word is negative in itself, and not merely the word that it is linked to."""
    other = side.other
    if side.is_kept(word) or not side.language.implies_negation(word):
        return False
    if word.lemma in side.cues.weak_negatives:
        reworded = [new for new in other.words if other.is_content(new) and not other.is_kept(new)]
        return len(reworded) > 1
    return not any(
        other.language.implies_negation(partner)
        or (side.dictionary.are_related(word, partner) and partner.lemma not in word.lemma)
        for partner in side.partners(word)
    )
