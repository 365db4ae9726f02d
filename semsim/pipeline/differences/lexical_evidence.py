"""Evidence of changes from links and word lists, for the finder that has no cross-encoder.

Each clue takes the words that it explains, and the later ones pass over them.
"""

from collections.abc import Iterator
from itertools import groupby, product
from typing import NamedTuple

import numpy as np

from semsim.core.difference import PROVEN
from semsim.core.text import Text, Word
from semsim.networks.reader_outputs import KINDS
from semsim.pipeline.differences.negations import is_made_up_for, unmatched_negations
from semsim.pipeline.differences.quantity_pairing import paired_quantities
from semsim.pipeline.differences.roles import swapped_roles
from semsim.pipeline.differences.sides import Run, Side, positions

_FUNCTION_WORDS = ("ADP", "SCONJ", "PART")
"""The parts of speech whose opposites depend on the word above them."""
_FARTHEST_AGENT = 3
"""How many words up the parse are asked for their subject."""
_SAME_IF_LINKED = 0.45
"""The cosine in context with its partner above which a word is reworded, and not missing."""
_SAME_IF_UNLINKED = 0.62
"""The same for a word without a link, against any new word of the other text."""


class _Clue(NamedTuple):
    """Words of A that became words of B."""

    kind: str
    a: Run
    b: Run


class _NewName(NamedTuple):
    words: Run
    new_words: Run
    """Those of its words that the other text has in no form."""


def weigh(a: Side, b: Side) -> None:
    """Mark the words that have changed as certain, each with its kind."""
    clues = [*_changed_numbers(a, b), *_changed_names(a, b)]
    opposites = _weigh_negations_and_find_opposites(a, b)
    clues += [_Clue("antonym", [word], [other]) for word, other in opposites]
    clues += _changed_modals(a, b)
    for swap in swapped_roles(a, b):
        clues.insert(0, _Clue("roles", a.at(swap.a), b.at(swap.b)))  # other kinds overwrite it
    for clue in clues:
        _mark(a, clue.a, clue.kind)
        _mark(b, clue.b, clue.kind)
        a.affinity[np.ix_(positions(clue.a), positions(clue.b))] = 1
    for side in (a, b):
        _mark(side, _missing(side), "unshared")


def _mark(side: Side, words: Run, kind: str) -> None:
    places = list(positions(words))
    side.probabilities[places] = PROVEN
    side.kind_probabilities[places] = np.equal(KINDS, kind)
    side.take(words)


def _changed_numbers(a: Side, b: Side) -> Iterator[_Clue]:
    """Take all paired quantities, and yield the unequal ones."""
    for in_a, in_b, _ in paired_quantities(a, b):
        a.take(in_a.words)
        b.take(in_b.words)
        if in_a.limit == in_b.limit:
            a.take(in_a.limit_words)
            b.take(in_b.limit_words)
        if not in_a.equals(in_b):
            yield _Clue("number", in_a.words, in_b.words)


def _weigh_negations_and_find_opposites(a: Side, b: Side) -> list[tuple[Word, Word]]:
    """Mark the changed negations, and return the opposites that no negation cancels."""
    negations = unmatched_negations(a, b)
    for side in (a, b):
        for negation in side.language.negations(side.text):
            side.take(negation.cues)
    opposites = _opposites(a, b)
    for side, negation in negations:
        negated = [
            (in_a, in_b)
            for in_a, in_b in opposites
            if (in_a if side is a else in_b) in negation.scope
        ]
        if negated:
            opposites.remove(negated[0])  # they cancel, as in "did not win" and "lost"
        elif not is_made_up_for(side, negation):
            _mark(side, negation.cues, "negation")
    return opposites


def _changed_names(a: Side, b: Side) -> Iterator[_Clue]:
    """Take and yield the names that became others: first those in one slot, then the nearest."""
    names_a, names_b = _names(a), _names(b)
    _explain_shared_names(a, names_a, names_b)
    _explain_shared_names(b, names_b, names_a)
    new_a, new_b = _new_names(a, names_a), _new_names(b, names_b)
    options = []
    for (i, name_a), (j, name_b) in product(enumerate(new_a), enumerate(new_b)):
        classes = {a.name_class(name_a.new_words[0]), b.name_class(name_b.new_words[0])}
        are_alike = len(classes) == 1 or ("any" in classes and "time" not in classes)
        word_pairs = product(name_a.words, name_b.words)
        in_same_slot = any(a.in_same_slot(word, other) for word, other in word_pairs)
        if in_same_slot or (are_alike and "maybe" not in classes):
            options.append((not in_same_slot, abs(i - j), i, j))
    for _, _, i, j in sorted(options):
        name_a, name_b = new_a[i], new_b[j]
        if a.is_free(name_a.new_words[0]) and b.is_free(name_b.new_words[0]):
            a.take(name_a.new_words)
            b.take(name_b.new_words)
            yield _Clue("entity", name_a.words, name_b.words)


def _names(side: Side) -> list[Run]:
    """Return the names of a text. A day or a season is no part of the name beside it."""

    def group(word: Word) -> str:
        name_class = side.name_class(word)
        return name_class if name_class in ("", "time") else "name"

    return [list(words) for name_class, words in groupby(side.words, group) if name_class]


def _explain_shared_names(side: Side, names: list[Run], other_names: list[Run]) -> None:
    """Take the names that the other text has in any form, or spelt out."""
    other = side.other
    for name, other_name in product(names, other_names):
        if side.dictionary.same_name(name, other_name):
            side.take(name)
            other.take(other_name)
    new_words = [word for name in names for word in name if word.lower not in other.forms]
    for word in new_words:
        if spelt_out := side.dictionary.spelt_out(word, other.text):
            side.take([word])
            other.take(spelt_out)


def _new_names(side: Side, names: list[Run]) -> list[_NewName]:
    def is_new(word: Word) -> bool:
        return side.is_free(word) and not any(
            side.dictionary.same_name([word], [other]) for other in side.other.text.tokens
        )

    candidates = [_NewName(name, list(filter(is_new, name))) for name in names]
    return [name for name in candidates if name.new_words]


def _opposites(a: Side, b: Side) -> list[tuple[Word, Word]]:
    """Take the new words that are each other's opposites, and return all but the converses."""
    opposites = []
    for word, other in product(_new_words(a), _new_words(b)):
        if a.is_free(word) and b.is_free(other) and _are_opposed(a, word, other):
            a.take([word])
            b.take([other])
            if not _is_converse(a, word, other):
                opposites.append((word, other))
    return opposites


def _new_words(side: Side) -> list[Word]:
    def is_new(word: Word) -> bool:
        if word.tag in side.cues.degree_tags:  # more and less may share a lemma
            return word.lower not in side.other.forms
        return not side.is_kept(word)

    return list(filter(is_new, side.text.tokens))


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
    """Return whether the participants turned round too: X lends to Y, and Y borrows from X."""
    text, other_text = side.text, side.other.text
    moved_agents = _count_moved(side, _agent(text, word), _agent(other_text, other))
    moved_objects = _count_moved(side, _object(text, word), _object(other_text, other))
    return 2 in (moved_agents, moved_objects) or (moved_agents == 1 and word.pos == "VERB")


def _count_moved(side: Side, argument: Word | None, other: Word | None) -> int:
    """Return how many of two different arguments stand elsewhere in the opposite text."""
    if argument is None or other is None:
        return 0
    if side.counterpart(argument) == other or argument.lemma == other.lemma:
        return 0
    return [side.is_kept(argument), side.other.is_kept(other)].count(True)


def _agent(text: Text, word: Word) -> Word | None:
    """Return who does what the word, or the verb above it, says."""
    for _ in range(_FARTHEST_AGENT):
        for head, dependent, label in text.dependencies:
            if head == word.position and label in ("nsubj", "agent"):
                return text.words[dependent]
        if word.pos == "VERB":
            break
        word = text.words[word.head]
    return None


def _object(text: Text, word: Word) -> Word | None:
    """Return what a preposition or a conjunction governs."""
    if word.relation == "mark":
        return text.words[word.head]
    for child in text.children[word.position]:
        if child.relation in ("pobj", "pcomp"):
            return child
    return None


def _changed_modals(a: Side, b: Side) -> Iterator[_Clue]:
    """Yield the modals of one verb of which one obliges and the other allows."""
    for word, other in product(_modals(a), _modals(b)):
        obliges_in_a = word.lower in a.cues.necessity_modals
        obliges_in_b = other.lower in b.cues.necessity_modals
        if (
            obliges_in_a != obliges_in_b
            and a.counterpart(a.words[word.head]) == b.words[other.head]
        ):
            yield _Clue("replacement", [word], [other])


def _modals(side: Side) -> list[Word]:
    """Return the modals that oblige or allow.

    Those in a question or under a negation are left out: must not and may not say the same.
    """
    if "?" in side.forms:
        return []
    cues = side.cues
    listed = cues.necessity_modals | cues.possibility_modals
    negated = {word.head for word in side.words if word.lemma in cues.plain_negators}
    return [
        word
        for word in side.words
        if word.lower in listed and word.tag in cues.modal_tags and word.head not in negated
    ]


def _missing(side: Side) -> list[Word]:
    """Return the free content words that nothing in the other text stands for."""
    other = side.other
    cosines = side.encoding.words @ other.encoding.words.T
    new_words = [word for word in other.words if other.is_content(word) and not other.is_kept(word)]

    def is_missing(word: Word) -> bool:
        if word.lemma in side.cues.light_words or side.is_kept(word):
            return False
        partners = side.partners(word)
        least_cosine = _SAME_IF_LINKED if partners else _SAME_IF_UNLINKED
        return not any(
            cosines[word.position, candidate.position] > least_cosine
            or side.dictionary.are_related(word, candidate)
            for candidate in partners or new_words
        )

    return [
        word
        for word in side.words
        if side.is_content(word) and side.is_free(word) and is_missing(word)
    ]
