"""The exact checks on two whole texts, which hold beside any finder, and what they cost."""

import math
from collections.abc import Sequence

import numpy as np

from semsim.core.difference import TOP_SCORE, Change, Findings
from semsim.core.parsed_pair import ParsedPair
from semsim.core.passage import Passage, by_position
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
    """A fault within a passage counts by that passage's share of the texts, as all others do."""
    of_a, of_b = by_position(passages)
    found = [*untranslated(texts), *repetitions(texts)]
    local = [*changed_literals(texts, passages), *changed_signs(texts)]
    if by_key := compared_by_key(texts):
        found = by_key.changes + [
            change for change in found if by_key.has_prose(change.a, change.b)
        ]
        local = [change for change in local if by_key.has_prose(change.a, change.b)]
    else:
        found += reordered_steps(texts, passages)
        local += changed_contexts(texts, passages)
    for change in local:
        own = of_a[change.a[0]] if change.a else of_b[change.b[0]]
        if (own.a and own.b) or (change.a and change.b):  # or it went with its whole sentence
            share = max(len(own.a + own.b) / texts.size_without_traces, _LEAST_SHARE)
            found.append(change._replace(least_cost=change.least_cost * math.sqrt(share)))
    return found


def unexplained(texts: ParsedPair, found: list[Change], checked: list[Change]) -> list[Change]:
    """A finder's changes, without those that only tell again what a check has found."""
    told = [{k for c in checked for k in _words_at_fault(texts, c, side)} for side in (0, 1)]

    def is_told(change: Change) -> bool:
        runs = list(zip(texts.sides, (change.a, change.b), told, strict=True))
        return any(own.intersection(run) for _, run, own in runs) and not any(
            k not in own and language.is_content(text.words[k])
            for (text, language), run, own in runs
            for k in run
        )

    return [change for change in found if not is_told(change)]


def priced(
    texts: ParsedPair,
    found: list[Change],
    checked: list[Change],
    squares: tuple[np.ndarray, np.ndarray],
) -> Findings:
    """A check takes over what the finder charged for its words, and adds up to its least cost."""
    if not checked:
        return Findings.priced(found, None, squares)
    of_checks, added = [], (np.zeros(len(squares[0])), np.zeros(len(squares[1])))
    in_found = [{k for change in found for k in (change.a, change.b)[side]} for side in (0, 1)]
    for change in checked:
        charged = 0.0
        for side, own in enumerate(squares):
            places = list(set(_words_at_fault(texts, change, side)) - in_found[side])
            charged += own[places].sum()
            own[places] = 0
        of_checks.append(max(float(charged), change.least_cost**2))
        for own, run in zip(added, (change.a, change.b), strict=True):
            own[list(run)] += of_checks[-1] / len(change.a + change.b)
    total = squares[0].sum() + squares[1].sum() + sum(of_checks)
    scale = min(math.sqrt(total), TOP_SCORE) / total
    of_found = [squares[0][list(c.a)].sum() + squares[1][list(c.b)].sum() for c in found]
    changes = [
        change._replace(cost=float(scale * square))
        for change, square in zip(found + checked, of_found + of_checks, strict=True)
    ]
    return Findings(
        changes, None, (scale * (squares[0] + added[0]), scale * (squares[1] + added[1]))
    )


def _words_at_fault(texts: ParsedPair, change: Change, side: int) -> tuple[int, ...]:
    """None where the fault is around the words: in their tags, their link or their place."""
    run, text = (change.a, change.b)[side], (texts.a, texts.b)[side]
    if change.kind == "verbatim":
        return run if run and change.quoted[side] in text.quote(run[0], run[-1]) else ()
    is_a_move = change.kind in ("relation", "entity") and change.focus
    return () if is_a_move else run
