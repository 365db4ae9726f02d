"""The task of telling whether two texts mean the same.

A finder reads each passage, the exact checks read the whole texts, and this module joins what they
found into one list of changes, one score and one verdict.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from operator import attrgetter

import numpy as np

from semsim.core.difference import CONFIDENT, CRITICAL, SUREST, TOP_SCORE, Change, Findings
from semsim.core.parsed_pair import LinkedPassage, ParsedPair
from semsim.core.passage import Passage
from semsim.core.pipeline import Finder, Task
from semsim.core.text import Text
from semsim.pipeline.alignment.passages import as_given, pair_up
from semsim.pipeline.differences import checks
from semsim.pipeline.differences.json_values import compared_by_key
from semsim.pipeline.differences.moved_words import without_moved_words
from semsim.pipeline.differences.severity import implied_verdict
from semsim.pipeline.differences.statements import is_between_statements
from semsim.pipeline.differences.unrelated import (
    are_unrelated,
    is_one_empty,
    nothing_in_common,
    only_one_asks,
)
from semsim.pipeline.differences.verbatim import is_only_respelt
from semsim.pipeline.differences.wording import describe

_LONGEST_VALUE = 2
"""The most words of a bare value, such as a number and its unit, or a name."""
_NEVER_DENY = ("verbatim", "repetition", "untranslated")
"""The kinds that are wrong, but contradict nothing: another address is no denial."""

_Squares = tuple[np.ndarray, np.ndarray]
"""For each word of A and of B, its share of the square of the points lost."""


@dataclass(frozen=True)
class Similarity(Task):
    """Compares the texts in both directions."""

    name = "similarity-1"
    unseen_kinds = ("citation",)
    verdicts = {  # noqa: RUF012
        "same": "Same meaning",
        "b-follows": "B follows from A",
        "a-follows": "A follows from B",
        "contradiction": "B contradicts A",
        "neither": "Neither follows from the other",
    }
    describe = staticmethod(describe)
    weight_of_words: float = 0.0
    """How much a sentence is drawn to a neighbour that lacks its words, as passages are paired."""

    def pair_up(self, texts: ParsedPair) -> list[Passage]:
        by_key = compared_by_key(texts)
        if by_key and _has_fields(texts.a) and _has_fields(texts.b):
            partners = [*by_key.prose, *by_key.exact, by_key.around]
            return as_given(texts, [runs for runs in partners if all(runs)])
        return pair_up(texts, self.weight_of_words)

    def judge(
        self,
        texts: ParsedPair,
        passages: Sequence[Passage],
        linked: Sequence[LinkedPassage],
        finder: Finder,
    ) -> Findings:
        by_key = compared_by_key(texts)
        if is_one_empty(texts) or (by_key and not by_key.shares_a_key):
            findings = _judged_without_reading(texts, finder)
        else:
            findings = _judged_by_passage(texts, passages, linked, finder)
            if not by_key and _cannot_be_compared(texts, findings, finder):
                findings = _as_unrelated(findings)
        traces = sorted(texts.a.trace) or (), sorted(texts.b.trace) or ()
        return findings._replace(framing=traces)


def _has_fields(text: Text) -> bool:
    return any(block.kind == "field" for block in text.blocks)


def _judged_without_reading(texts: ParsedPair, finder: Finder) -> Findings:
    """Return the findings on texts that have nothing in common."""
    faults = nothing_in_common(texts)
    if not finder.prices_words:
        return Findings(faults, is_void=True)
    squared_costs = checks.with_faults(texts, [], faults, _no_squares(texts))
    return Findings.priced(faults, "neither", *squared_costs)._replace(risk=SUREST, is_void=True)


def _judged_by_passage(
    texts: ParsedPair, passages: Sequence[Passage], linked: Sequence[LinkedPassage], finder: Finder
) -> Findings:
    """Return the finder's findings on all passages, joined with those of the exact checks."""
    readings = list(_readings(texts, passages, linked, finder))
    candidates = [
        change.placed(passage) for passage, findings in readings for change in findings.changes
    ]
    real_changes = _without_false_alarms(texts, candidates, linked)
    faults = checks.run(texts, passages)
    changes = checks.unexplained(texts, real_changes, faults)
    if not finder.prices_words:
        return Findings(changes + faults)

    squares = _squares(texts, readings)
    _refund(squares, candidates, real_changes)
    squared_costs = checks.with_faults(texts, changes, faults, squares)
    verdict = _verdict(texts, changes + faults, {findings.verdict for _, findings in readings})
    risk = max((findings.risk or 0.0 for _, findings in readings), default=0.0)
    return Findings.priced(changes + faults, verdict, *squared_costs)._replace(risk=risk)


def _readings(
    texts: ParsedPair, passages: Sequence[Passage], linked: Sequence[LinkedPassage], finder: Finder
) -> Iterator[tuple[Passage, Findings]]:
    """Yield each passage with its findings, but no reasoning trace and no exact JSON value."""
    by_key = compared_by_key(texts)
    remaining = iter(linked)
    for passage in passages:
        if texts.a.trace.issuperset(passage.a) and texts.b.trace.issuperset(passage.b):
            continue
        with_links = next(remaining) if passage.a and passage.b else None
        if by_key and not by_key.has_prose(passage.a, passage.b):
            continue
        yield passage, finder.find(with_links) if with_links else _one_sided(passage)


def _one_sided(passage: Passage) -> Findings:
    """Return the findings on a passage that only one text has. It loses all its points."""
    length_a, length_b = len(passage.a), len(passage.b)
    kind, verdict = ("omission", "b-follows") if passage.a else ("addition", "a-follows")
    change = Change(kind, tuple(range(length_a)), tuple(range(length_b)), probability=CONFIDENT)
    cost_of_a_word = TOP_SCORE / (length_a + length_b)
    word_costs = np.full(length_a, cost_of_a_word), np.full(length_b, cost_of_a_word)
    return Findings([change], verdict, word_costs, risk=CONFIDENT)


def _without_false_alarms(
    texts: ParsedPair, changes: list[Change], linked: Sequence[LinkedPassage]
) -> list[Change]:
    """Return the passages' changes without those that the whole texts show to be none."""
    changes = [change for change in changes if not is_only_respelt(texts, change)]
    if by_key := compared_by_key(texts):
        return by_key.in_prose(changes)
    if len(linked) > 1:
        return without_moved_words(changes, texts, linked)
    return changes


def _no_squares(texts: ParsedPair) -> _Squares:
    return np.zeros(len(texts.a.words)), np.zeros(len(texts.b.words))


def _squares(texts: ParsedPair, readings: list[tuple[Passage, Findings]]) -> _Squares:
    """Return each word's share of the passages' mean square loss, weighted by their lengths.

    The points lost are the root of that, so that one fault among many passages still counts.
    """
    squares_a, squares_b = _no_squares(texts)
    sizes_a, sizes_b = _sizes(texts.a), _sizes(texts.b)
    whole_size = sizes_a.sum() + sizes_b.sum()
    for passage, findings in readings:
        if findings.word_costs:
            costs_a, costs_b = findings.word_costs
            lost = costs_a.sum() + costs_b.sum()
            share = (sizes_a[passage.a].sum() + sizes_b[passage.b].sum()) / whole_size
            squares_a[passage.a] = share * lost * costs_a
            squares_b[passage.b] = share * lost * costs_b
    return squares_a, squares_b


def _sizes(text: Text) -> np.ndarray:
    """Return how many words each word stands for: a cell says its row and its column too."""
    sizes = np.ones(len(text.words))
    for block in text.blocks:
        if block.kind == "cell":
            names = (text.blocks[number] for number in block.context)
            sizes[block.words[0]] += sum(len(name.words) for name in names if name.kind == "cell")
    sizes[list(text.trace)] = 0
    return sizes


def _refund(squares: _Squares, candidates: list[Change], kept: list[Change]) -> None:
    """Set the squares to zero for the words that were only in false alarms."""
    for of_words, words_of in zip(squares, (attrgetter("a"), attrgetter("b")), strict=True):
        charged = {position for change in candidates for position in words_of(change)}
        changed = {position for change in kept for position in words_of(change)}
        of_words[list(charged - changed)] = 0


def _verdict(texts: ParsedPair, changes: list[Change], of_passages: set[str | None]) -> str:
    """Return the verdict on the whole texts. One follows only if every changed passage agrees."""
    serious = [change for change in changes if change.is_serious]
    if not serious:
        return "same"
    if any(_contradicts(texts, change) for change in serious):
        return "contradiction"
    implied = implied_verdict(serious)
    return implied if of_passages - {"same"} == {implied} else "neither"


def _contradicts(texts: ParsedPair, change: Change) -> bool:
    is_denial = change.severity == CRITICAL and change.kind not in _NEVER_DENY
    return is_denial and is_between_statements(texts, change)


def _cannot_be_compared(texts: ParsedPair, findings: Findings, finder: Finder) -> bool:
    """Return whether the texts are on different subjects, or one only sends a question back."""
    if not _is_settled(texts, findings, finder) and are_unrelated(texts):
        return True
    return not findings.passed and only_one_asks(texts)


def _is_settled(texts: ParsedPair, findings: Findings, finder: Finder) -> bool:
    """Return whether the findings hold even if the texts seem to be on different subjects.

    A network can vouch for a rewording that keeps no word, and 5 does become 900.
    """
    if findings.passed:
        return finder.prices_words or not findings.changes
    is_critical = any(change.severity == CRITICAL for change in findings.changes)
    return is_critical and max(len(texts.a.tokens), len(texts.b.tokens)) <= _LONGEST_VALUE


def _as_unrelated(findings: Findings) -> Findings:
    """Return the findings with their gravest differences as critical. The score stays."""
    changes = [
        change._replace(severity=CRITICAL) if change.is_serious or findings.passed else change
        for change in findings.changes
    ]
    verdict = "neither" if findings.verdict else None
    return findings._replace(changes=changes, verdict=verdict, is_void=True)
