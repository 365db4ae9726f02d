"""The reader's changes in one passage, each with the chance that it is real."""

from typing import NamedTuple

import numpy as np

from semsim.core.difference import Change
from semsim.core.pair import Pair
from semsim.core.text import Word
from semsim.lang.en.quantities import quantities_in
from semsim.lang.en.reading.naming import Exchange
from semsim.lang.en.reading.suspects import (
    SUSPECT,
    ReadSide,
    Run,
    mark_as_certain,
    paired_runs,
    read_sides,
)
from semsim.lang.en.reading.swaps import swaps, with_exchanges_as_swaps
from semsim.lang.en.rules.correspondence import Side, face, is_content, positions
from semsim.lang.en.rules.negation import negations_in, unmatched_negations
from semsim.lang.en.rules.numbers import paired_quantities
from semsim.networks.cross_encoder import predict

_FOCUS = 0.8
_GO_WITH_A_NEGATION = frozenset({"do", "yes", "no", "any", "to", "still", "yet", "already", "ever"})


class Found(NamedTuple):
    changes: list[tuple[Change, float]]
    masses: tuple[np.ndarray, np.ndarray]
    """For each word of A and of B, its chance of being changed times the size of that change."""
    blame: tuple[np.ndarray, np.ndarray]
    """Each word's share of the points lost."""


def changes_in(pair: Pair) -> Found:
    """Each step takes its words, and the later ones pass over them."""
    (a, b), read = read_sides(pair), predict(pair)
    changes = [*_numbers(a, b), *swaps(pair, a, b), *_negations(pair, a, b)]
    paired = paired_runs(a, b)
    for own, other in paired:
        is_alone = not changes and all(
            max(a.chance(x), b.chance(y)) < 0.5 for x, y in paired if x is not own
        )
        change = _named(Exchange(a, own, other, read.b_given_a, read.a_given_b, is_alone))
        is_empty = change.kind in ("omission", "addition") and not any(
            map(_says_something, own + other)
        )
        if not (is_empty and len(paired) + len(changes) > 1):
            changes.append(change)
    changes = with_exchanges_as_swaps(changes, a, b)
    chances = [max([*a.read.changed[list(c.a)], *b.read.changed[list(c.b)]]) for c in changes]
    masses = a.read.changed * a.read.size, b.read.changed * b.read.size
    # A change casts some doubt on the words around it, which goes when the change is undone.
    of_a, of_b = masses[0] * a.read.changed**_FOCUS, masses[1] * b.read.changed**_FOCUS
    whole = (of_a.sum() + of_b.sum()) or 1
    return Found(list(zip(changes, chances, strict=True)), masses, (of_a / whole, of_b / whole))


def _says_something(word: Word) -> bool:
    return is_content(word) or word.pos == "PRON" or word.lemma == "not"


def _numbers(a: ReadSide, b: ReadSide) -> list[Change]:
    """Two quantities in one place that differ are a change, whatever the reader makes of them."""
    changes = []
    for own, other, nearness in paired_quantities(a, b):
        is_in_b = any(own.equals(quantity) for quantity in quantities_in(b.text))
        is_in_a = any(other.equals(quantity) for quantity in quantities_in(a.text))
        if is_in_a or is_in_b or own.is_in_code or other.is_in_code:
            continue
        are_measures = own.unit and other.unit and a.in_same_slot(own.words[-1], other.words[-1])
        if are_measures or (nearness > 0 and not (own.is_loose or other.is_loose)):
            mark_as_certain(a, own.words, other.words)
        if min(a.chance(own.words), b.chance(other.words)) >= SUSPECT:
            a.explain(own.words)
            b.explain(other.words)
            changes.append(a.change("number", own.words, other.words))
    return changes


def _negations(pair: Pair, a: ReadSide, b: ReadSide) -> list[Change]:
    """A negation that only one text has, where the reader suspects it or what it denies."""
    changes = []
    for unread, negation in unmatched_negations(*face(pair, Side)):
        side = a if unread.name == "a" else b
        other, target = side.other, negation.target
        twin = side.counterpart(target)
        if not all(map(side.is_free, negation.cue)) or not (
            twin or any(map(side.partners, negation.scope))
        ):
            continue
        if (
            side.words[-1].form == "?" and negation.cue[0].lower == "n't"
        ):  # isn't it? denies nothing
            continue
        is_kept = twin is not None and twin.lemma == target.lemma
        own = list(negation.cue)
        if side.is_free(target) and (is_kept or side.chance([target]) < SUSPECT):
            own.append(target)
        theirs = [twin] if twin and other.is_free(twin) and target in own else []
        is_proposed = (
            side.kinds(own, theirs)["negation"] > 0.3 and side.chance(negation.cue) >= SUSPECT
        )
        if not is_proposed or any(
            twin in found.scope
            for found in negations_in(other.text)
            if other.chance(found.cue) < SUSPECT
        ):
            continue
        for owner, words in ((side, own), (other, theirs)):
            words += _supports(owner, words)
            owner.explain(words)
        focus = (target.position,), positions(negation.cue)
        changes.append(side.change("negation", own, theirs)._replace(side=side.name, focus=focus))
    return changes


def _supports(side: ReadSide, words: Run) -> Run:
    """What comes and goes with a negation."""
    heads = {word.position for word in words} | {word.head for word in words}
    return [
        word
        for word in side.text.tokens
        if side.is_free(word)
        and word not in words
        and (word.head in heads or word.lower in ("yes", "no"))
        and (word.lemma in _GO_WITH_A_NEGATION or any(word.end == own.start for own in words))
        and not (side.is_kept(word) and side.partners(word) and word.pos != "AUX")
    ]


def _named(exchange: Exchange) -> Change:
    side, a, b, kind = exchange.side, exchange.a, exchange.b, exchange.kind()
    if kind in ("tense", "modality"):
        a, b = _with_verb(side, a, b), _with_verb(side.other, b, a)
    change = side.change(kind, a, b)
    return change._replace(side=exchange.more_specific) if kind == "specificity" else change


def _with_verb(side: ReadSide, own: Run, other: Run) -> Run:
    """A tense is quoted with its verb: not “will”, but “will close”."""
    if own:
        verbs = [side.words[word.head] if word.relation.startswith("aux") else word for word in own]
    else:
        verbs = [
            twin for word in other for twin in side.other.partners(side.other.words[word.head])
        ]
    group = [
        w
        for verb in verbs
        for w in (verb, *side.text.children[verb.position])
        if w == verb or w.relation.startswith("aux")
    ]
    places = positions([*own, *(word for word in group if side.is_free(word))])
    if not places:
        return own
    whole = list(side.words[places[0] : places[-1] + 1])
    if len(whole) > len(own) + 4 or not all(side.is_free(word) or word in own for word in whole):
        return own
    side.explain(whole)
    return whole
