"""Evidence from links and word lists. Each clue explains words, which the later ones pass over."""

from collections.abc import Iterator
from itertools import groupby, product

import numpy as np

from semsim.core.difference import PROVEN
from semsim.core.text import Text, Word
from semsim.networks.reader_outputs import KINDS
from semsim.pipeline.differences.negations import is_made_up_for, unmatched_negations
from semsim.pipeline.differences.quantities import paired_quantities
from semsim.pipeline.differences.roles import swapped_roles
from semsim.pipeline.differences.sides import Run, Side, positions

_FUNCTION_WORDS = ("ADP", "SCONJ", "PART")
_FARTHEST_AGENT = 3
_SAME_IF_LINKED, _SAME_IF_UNLINKED = 0.45, 0.62
"""Cosines in context, above which a word is taken to be reworded and not missing."""


def _mark(side: Side, words: Run, kind: str) -> None:
    places = list(positions(words))
    side.probabilities[places] = PROVEN
    side.kind_probabilities[places] = np.equal(KINDS, kind)
    side.explain(words)


def weigh(a: Side, b: Side) -> None:
    exchanges = []
    for own, other, _ in paired_quantities(a, b):
        a.explain(own.words)
        b.explain(other.words)
        if own.limit == other.limit:
            a.explain(own.limit_words)
            b.explain(other.limit_words)
        exchanges += [] if own.equals(other) else [("number", own.words, other.words)]
    exchanges += [("entity", own, other) for own, other in _changed_names(a, b)]
    negations = unmatched_negations(a, b)
    for side in (a, b):
        side.explain(cue for own in side.language.negations(side.text) for cue in own.cues)
    opposites = _opposites(a, b)
    for side, negation in negations:
        if inside := [words for words in opposites if words[side is b] in negation.scope]:
            opposites.remove(inside[0])  # they cancel, as in "did not win" and "lost"
        elif not is_made_up_for(side, negation):
            _mark(side, negation.cues, "negation")
    exchanges += [("antonym", [own], [other]) for own, other in opposites]
    exchanges += [("replacement", [own], [other]) for own, other in _changed_modals(a, b)]
    for swap in swapped_roles(a, b):
        exchanges.insert(0, ("roles", a.at(swap.a), b.at(swap.b)))
    for kind, own_words, other_words in exchanges:
        _mark(a, own_words, kind)
        _mark(b, other_words, kind)
        a.affinity[np.ix_(positions(own_words), positions(other_words))] = 1
    for side in (a, b):
        _mark(side, _missing(side), "unshared")


def _changed_names(a: Side, b: Side) -> Iterator[tuple[Run, Run]]:
    names_a, names_b = _names(a), _names(b)
    for side, names, others in ((a, names_a, names_b), (b, names_b, names_a)):
        same = [two for two in product(names, others) if side.dictionary.same_name(*two)]
        for word in (word for name in names for word in name if word.lower not in side.other.forms):
            if spelt_out := side.dictionary.spelt_out(word, side.other.text):
                same.append(([word], spelt_out))
        for own, other in same:
            side.explain(own)
            side.other.explain(other)
    left, right = _new_parts(a, names_a), _new_parts(b, names_b)
    options = []
    for (i, (name, part)), (j, (other, other_part)) in product(enumerate(left), enumerate(right)):
        classes = {a.name_class(part[0]), b.name_class(other_part[0])}
        in_same_slot = any(a.in_same_slot(x, y) for x in name for y in other)
        are_alike = len(classes) == 1 or ("any" in classes and "time" not in classes)
        if in_same_slot or (are_alike and "maybe" not in classes):
            options.append((not in_same_slot, abs(i - j), i, j))
    for *_, i, j in sorted(options):
        (name, part), (other, other_part) = left[i], right[j]
        if a.is_free(part[0]) and b.is_free(other_part[0]):
            a.explain(part)
            b.explain(other_part)
            yield name, other


def _names(side: Side) -> list[Run]:
    """A day or a season is no part of the name beside it."""

    def group(word: Word) -> str:
        name_class = side.name_class(word)
        return name_class if name_class in ("", "time") else "name"

    return [list(words) for kind, words in groupby(side.words, group) if kind]


def _new_parts(side: Side, names: list[Run]) -> list[tuple[Run, Run]]:
    """Each name with those of its words that the other text has in no form."""

    def is_new(word: Word) -> bool:
        return side.is_free(word) and not any(
            side.dictionary.same_name([word], [other]) for other in side.other.text.tokens
        )

    return [(name, part) for name in names if (part := list(filter(is_new, name)))]


def _opposites(a: Side, b: Side) -> list[tuple[Word, Word]]:
    def is_new(side: Side, word: Word) -> bool:
        if word.tag in side.cues.degree_tags:  # more and less may share a lemma
            return word.lower not in side.other.forms
        return not side.is_kept(word)

    left, right = ([word for word in side.text.tokens if is_new(side, word)] for side in (a, b))
    found = []
    for word, other in product(left, right):
        if a.is_free(word) and b.is_free(other) and _are_opposed(a, word, other):
            a.explain([word])
            b.explain([other])
            found += [] if _is_converse(a, word, other) else [(word, other)]
    return found


def _are_opposed(side: Side, word: Word, other: Word) -> bool:
    are_opposites = side.dictionary.are_opposites(word, other)
    if word.pos in _FUNCTION_WORDS or other.pos in _FUNCTION_WORDS:
        # Prepositions are opposites only under the same word: turn on and turn off.
        has_same_head = side.words[word.head].lemma == side.other.words[other.head].lemma
        is_sequence = word.lemma in side.cues.sequence_words and other.pos != "ADV"
        return are_opposites and (has_same_head or is_sequence)
    if are_opposites:
        return word.pos == other.pos or side.in_same_slot(word, other) or not side.partners(word)
    return side.in_same_slot(word, other) and side.dictionary.may_be_opposites(word, other)


def _is_converse(side: Side, word: Word, other: Word) -> bool:
    """Whether the participants turned round too: X lends to Y, and Y borrows from X."""
    for argument in (_agent, _object):
        own, theirs = argument(side.text, word), argument(side.other.text, other)
        if own and theirs and side.counterpart(own) != theirs and own.lemma != theirs.lemma:
            elsewhere = [side.is_kept(own), side.other.is_kept(theirs)]
            if all(elsewhere) or (any(elsewhere) and argument is _agent and word.pos == "VERB"):
                return True
    return False


def _agent(text: Text, word: Word) -> Word | None:
    """Who does what the word, or the verb above it, says."""
    for _ in range(_FARTHEST_AGENT):
        for head, dependent, label in text.dependencies:
            if head == word.position and label in ("nsubj", "agent"):
                return text.words[dependent]
        if word.pos == "VERB":
            break
        word = text.words[word.head]
    return None


def _object(text: Text, word: Word) -> Word | None:
    if word.relation == "mark":
        return text.words[word.head]
    return next((c for c in text.children[word.position] if c.relation in ("pobj", "pcomp")), None)


def _changed_modals(a: Side, b: Side) -> Iterator[tuple[Word, Word]]:
    """Not in questions or under a negation, where must not and may not say the same."""

    def forces(side: Side) -> Iterator[tuple[Word, bool]]:
        cues = side.cues
        negated = {word.head for word in side.words if word.lemma in cues.plain_negators}
        for word in side.words if "?" not in side.forms else ():
            is_listed = word.lower in cues.necessity_modals | cues.possibility_modals
            if is_listed and word.tag in cues.modal_tags and word.head not in negated:
                yield word, word.lower in cues.necessity_modals

    for (word, force), (other, other_force) in product(forces(a), forces(b)):
        if force != other_force and a.counterpart(a.words[word.head]) == b.words[other.head]:
            yield word, other


def _missing(side: Side) -> list[Word]:
    """The content words that nothing in the other text stands for."""
    other = side.other
    cosines = side.encoding.words @ other.encoding.words.T
    new = [word for word in other.words if other.is_content(word) and not other.is_kept(word)]

    def is_missing(word: Word) -> bool:
        if word.lemma in side.cues.light_words or side.is_kept(word):
            return False
        partners = side.partners(word)
        least = _SAME_IF_LINKED if partners else _SAME_IF_UNLINKED
        return not any(
            cosines[word.position, own.position] > least or side.dictionary.are_related(word, own)
            for own in partners or new
        )

    return [w for w in side.words if side.is_content(w) and side.is_free(w) and is_missing(w)]
