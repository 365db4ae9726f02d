"""The exact checks on two whole texts, which hold beside any finder, and what they cost."""

import math
from collections.abc import Sequence

import numpy as np

from semsim.core.difference import Change
from semsim.core.parsed_pair import ParsedPair
from semsim.core.passage import Passage, by_position
from semsim.core.text import Text
from semsim.pipeline.differences.context import changed_contexts
from semsim.pipeline.differences.json_values import compared_by_key
from semsim.pipeline.differences.repetition import repetitions
from semsim.pipeline.differences.steps import reordered_steps
from semsim.pipeline.differences.symbols import changed_signs
from semsim.pipeline.differences.untranslated import untranslated
from semsim.pipeline.differences.verbatim import changed_literals

_LEAST_SHARE = 0.05
"""However long the texts, a fault weighs as if its passage were this much of them."""


def run(texts: ParsedPair, passages: Sequence[Passage]) -> list[Change]:
    """Return the faults that the exact checks find, each with its least cost."""
    of_the_whole = [*untranslated(texts), *repetitions(texts)]
    of_a_passage = [*changed_literals(texts, passages), *changed_signs(texts)]
    if by_key := compared_by_key(texts):
        of_the_whole = by_key.changes + by_key.in_prose(of_the_whole)
        of_a_passage = by_key.in_prose(of_a_passage)
    else:
        of_the_whole += reordered_steps(texts, passages)
        of_a_passage += changed_contexts(texts, passages)
    return of_the_whole + _weighed_by_passage(texts, passages, of_a_passage)


def _weighed_by_passage(
    texts: ParsedPair, passages: Sequence[Passage], faults: list[Change]
) -> list[Change]:
    """Return the faults with costs that count by their passage's share of the texts."""
    passages_a, passages_b = by_position(passages)
    weighed = []
    for fault in faults:
        passage = passages_a[fault.a[0]] if fault.a else passages_b[fault.b[0]]
        if not (passage.a and passage.b) and not (fault.a and fault.b):
            continue  # it went with its whole sentence, which is reported by itself
        share = max(len(passage.a + passage.b) / texts.size_without_traces, _LEAST_SHARE)
        weighed.append(fault._replace(least_cost=fault.least_cost * math.sqrt(share)))
    return weighed


def unexplained(texts: ParsedPair, changes: list[Change], faults: list[Change]) -> list[Change]:
    """Return a finder's changes, without those that only repeat what a check has found."""
    at_fault: tuple[set[int], set[int]] = set(), set()
    for fault in faults:
        in_a, in_b = _words_at_fault(texts, fault)
        at_fault[0].update(in_a)
        at_fault[1].update(in_b)

    def is_explained(change: Change) -> bool:
        if at_fault[0].isdisjoint(change.a) and at_fault[1].isdisjoint(change.b):
            return False
        for (text, language), places, known in zip(
            texts.sides, (change.a, change.b), at_fault, strict=True
        ):
            if any(language.is_content(text.words[place]) for place in set(places) - known):
                return False
        return True

    return [change for change in changes if not is_explained(change)]


def with_faults(
    texts: ParsedPair,
    changes: list[Change],
    faults: list[Change],
    squares: tuple[np.ndarray, np.ndarray],
) -> tuple[tuple[np.ndarray, np.ndarray], list[float]]:
    """Return the squared costs of the words, and of `changes + faults`, for `Findings.priced`.

    `squares` is what the finder charged for each word. A fault takes over the charge for its
    words, unless one of the finder's changes has them, and costs at least its least cost.
    """
    of_a, of_b = squares[0].copy(), squares[1].copy()
    changed_a = {position for change in changes for position in change.a}
    changed_b = {position for change in changes for position in change.b}
    of_faults = []
    for fault in faults:
        in_a, in_b = _words_at_fault(texts, fault)
        taken_a = list(set(in_a) - changed_a)
        taken_b = list(set(in_b) - changed_b)
        charged = float(of_a[taken_a].sum() + of_b[taken_b].sum())
        of_a[taken_a] = 0
        of_b[taken_b] = 0
        of_faults.append(max(charged, fault.least_cost**2))
    of_changes = [change.total(of_a, of_b) for change in changes]
    for fault, square in zip(faults, of_faults, strict=True):
        per_word = square / len(fault.a + fault.b)
        of_a[list(fault.a)] += per_word
        of_b[list(fault.b)] += per_word
    return (of_a, of_b), of_changes + of_faults


def _words_at_fault(texts: ParsedPair, fault: Change) -> tuple[tuple[int, ...], tuple[int, ...]]:
    """Return the words of A and of B that are wrong in themselves.

    There are none where the fault is around the words: in their tags, their link or their place.
    """
    if fault.kind == "verbatim":
        in_a = fault.a if _shows(texts.a, fault.a, fault.quoted[0]) else ()
        in_b = fault.b if _shows(texts.b, fault.b, fault.quoted[1]) else ()
        return in_a, in_b
    has_moved = fault.kind in ("relation", "entity") and fault.focus
    return ((), ()) if has_moved else (fault.a, fault.b)


def _shows(text: Text, places: tuple[int, ...], literal: str) -> bool:
    return bool(places) and literal in text.quote(places[0], places[-1])
