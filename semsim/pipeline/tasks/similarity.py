"""Do the two texts mean the same?"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from semsim.core.difference import CONFIDENT, CRITICAL, SUREST, TOP_SCORE, Change, Findings
from semsim.core.parsed_pair import LinkedPassage, ParsedPair
from semsim.core.passage import Passage
from semsim.core.pipeline import Finder, Task
from semsim.core.text import Text
from semsim.pipeline.alignment.passages import as_given, pair_up
from semsim.pipeline.differences import checks
from semsim.pipeline.differences.context import names_its_antecedent
from semsim.pipeline.differences.json_values import compared_by_key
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

_UNSHARED = ("replacement", "omission", "addition")
_LONGEST_VALUE = 2
"""In words: a number and its unit, or a name."""
_NEVER_DENY = ("verbatim", "repetition", "untranslated")


@dataclass(frozen=True)
class Similarity(Task):
    name, unseen_kinds = "similarity-1", ("citation",)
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
            found = _judged_without_reading(texts, finder)._replace(is_void=True)
        else:
            found = self._judged_by_passage(texts, passages, linked, finder)
            if not (by_key or _is_settled(texts, found, finder)) and are_unrelated(texts):
                found = _as_unrelated(found)
            elif not (by_key or found.passed) and only_one_asks(texts):
                found = _as_unrelated(found)  # a question sent back is no answer to it
        return found._replace(framing=(sorted(texts.a.trace) or (), sorted(texts.b.trace) or ()))

    def _judged_by_passage(
        self,
        texts: ParsedPair,
        passages: Sequence[Passage],
        linked: Sequence[LinkedPassage],
        finder: Finder,
    ) -> Findings:
        """The points lost are the passages' root mean square, so that one fault in many counts."""
        of_linked, by_key = iter(linked), compared_by_key(texts)
        squares = np.zeros(len(texts.a.words)), np.zeros(len(texts.b.words))
        sizes = _sizes(texts.a), _sizes(texts.b)
        whole_size = sizes[0].sum() + sizes[1].sum()
        changes, verdicts, risk = [], set(), 0.0
        for passage in passages:
            if texts.a.trace.issuperset(passage.a) and texts.b.trace.issuperset(passage.b):
                continue
            both_sides = next(of_linked) if passage.a and passage.b else None
            if by_key and not by_key.has_prose(passage.a, passage.b):
                continue
            found = finder.find(both_sides) if both_sides else _one_sided(passage)
            changes += [change.placed(passage) for change in found.changes]
            verdicts.add(found.verdict)
            risk = max(risk, found.risk or 0)
            if found.word_costs:
                lost = sum(own.sum() for own in found.word_costs)
                share = (sizes[0][passage.a].sum() + sizes[1][passage.b].sum()) / whole_size
                for whole, places, own in zip(squares, passage[:2], found.word_costs, strict=True):
                    whole[places] = share * lost * own
        kept = [change for change in changes if not is_only_respelt(texts, change)]
        if by_key:
            kept = [change for change in kept if by_key.has_prose(change.a, change.b)]
        elif len(linked) > 1:
            kept = _without_moved(kept, texts, linked)
            kept = [change for change in kept if not names_its_antecedent(texts, change)]
        for side, own in zip("ab", squares, strict=True):
            before, after = (
                {k for c in listed for k in getattr(c, side)} for listed in (changes, kept)
            )
            own[list(before - after)] = 0
        checked = checks.run(texts, passages)
        kept = checks.unexplained(texts, kept, checked)
        if not finder.prices_words:
            return Findings(kept + checked)
        found = checks.priced(texts, kept, checked, squares)
        return found._replace(verdict=_verdict(texts, kept + checked, verdicts), risk=risk)


def _sizes(text: Text) -> np.ndarray:
    """Return how many words each word stands for: a cell says its row and its column too."""
    sizes = np.ones(len(text.words))
    for block in text.blocks:
        if block.kind == "cell":
            names = (text.blocks[number] for number in block.context)
            sizes[block.words[0]] += sum(len(name.words) for name in names if name.kind == "cell")
    sizes[list(text.trace)] = 0
    return sizes


def _has_fields(text: Text) -> bool:
    return any(block.kind == "field" for block in text.blocks)


def _is_settled(texts: ParsedPair, found: Findings, finder: Finder) -> bool:
    """Return whether the findings hold even if the texts seem to be on different subjects.

    A network can vouch for a rewording that keeps no word, and 5 does become 900.
    """
    if found.passed:
        return finder.prices_words or not found.changes
    is_critical = any(change.severity == CRITICAL for change in found.changes)
    return is_critical and max(len(texts.a.tokens), len(texts.b.tokens)) <= _LONGEST_VALUE


def _judged_without_reading(texts: ParsedPair, finder: Finder) -> Findings:
    changes = nothing_in_common(texts)
    if not finder.prices_words:
        return Findings(changes)
    squares = np.zeros(len(texts.a.words)), np.zeros(len(texts.b.words))
    return checks.priced(texts, [], changes, squares)._replace(verdict="neither", risk=SUREST)


def _as_unrelated(found: Findings) -> Findings:
    """Return the findings with their gravest differences as critical. The score stays."""
    changes = [
        change._replace(severity=CRITICAL) if change.is_serious or found.passed else change
        for change in found.changes
    ]
    return found._replace(changes=changes, verdict=found.verdict and "neither", is_void=True)


def _one_sided(passage: Passage) -> Findings:
    a, b = len(passage.a), len(passage.b)
    kind, verdict = ("omission", "b-follows") if a else ("addition", "a-follows")
    costs = np.full(a, TOP_SCORE / (a + b)), np.full(b, TOP_SCORE / (a + b))
    return Findings(
        [Change(kind, tuple(range(a)), tuple(range(b)), probability=CONFIDENT)],
        verdict,
        costs,
        risk=CONFIDENT,
    )


def _verdict(texts: ParsedPair, changes: list[Change], of_passages: set[str | None]) -> str:
    serious = [change for change in changes if change.is_serious]
    if not serious:
        return "same"
    if any(_contradicts(texts, change) for change in serious):
        return "contradiction"
    follows = implied_verdict(serious)
    return follows if of_passages - {"same"} == {follows} else "neither"


def _contradicts(texts: ParsedPair, change: Change) -> bool:
    """Another address or identifier is wrong, but denies nothing."""
    is_denial = change.severity == CRITICAL and change.kind not in _NEVER_DENY
    return is_denial and is_between_statements(texts, change)


def _without_moved(
    changes: list[Change], texts: ParsedPair, linked: Sequence[LinkedPassage]
) -> list[Change]:
    """What a passage lacks is not missing if another passage has it to spare."""
    spare = []
    for side, (text, _) in enumerate(texts.sides):
        taken = {
            (p.a, p.b)[side][(link.a, link.b)[side]] for p, _, own in linked for link in own.links
        }
        taken |= text.trace
        spare.append({word.lemma for word in text.words if word.position not in taken})

    def unless_moved(side: int, run: tuple[int, ...]) -> tuple[int, ...]:
        text, language = texts.sides[side]
        content = filter(language.is_content, map(text.words.__getitem__, run))
        moved = [word.lemma in spare[1 - side] for word in content]
        return () if any(moved) and 2 * sum(moved) >= len(moved) else run

    kept = []
    for change in changes:
        if change.kind not in _UNSHARED:
            kept.append(change)
            continue
        a, b = unless_moved(0, change.a), unless_moved(1, change.b)
        if change.a and change.b and not (a or b):  # two sentences have traded words
            kept.append(change)
        elif a or b:
            one_sided = "omission" if a else "addition"
            kept.append(change._replace(kind="replacement" if a and b else one_sided, a=a, b=b))
    return kept
