"""Do the two texts mean the same?"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from semsim.core.difference import CONFIDENT, CRITICAL, TOP_SCORE, Change, Findings
from semsim.core.passage import Passage
from semsim.core.pipeline import Finder, Task
from semsim.core.text_pair import LinkedPassage, TextPair
from semsim.differences import checks
from semsim.differences.context import names_its_antecedent
from semsim.differences.verbatim import is_only_respelt
from semsim.differences.wording import describe
from semsim.linking.passages import pair_up

_UNSHARED = ("replacement", "omission", "addition")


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

    def pair_up(self, texts: TextPair) -> list[Passage]:
        return pair_up(texts, self.weight_of_words)

    def judge(
        self,
        texts: TextPair,
        passages: Sequence[Passage],
        linked: Sequence[LinkedPassage],
        finder: Finder,
    ) -> Findings:
        """The points lost are the passages' root mean square, so that one fault in many counts."""
        of_linked = map(finder.find, linked)
        squares = np.zeros(len(texts.a.words)), np.zeros(len(texts.b.words))
        changes, verdicts, risk = [], set(), 0.0
        for passage in passages:
            if texts.a.trace.issuperset(passage.a) and texts.b.trace.issuperset(passage.b):
                continue
            found = next(of_linked) if passage.a and passage.b else _one_sided(passage)
            changes += [change.placed(passage) for change in found.changes]
            verdicts.add(found.verdict)
            risk = max(risk, found.risk or 0)
            if found.word_costs:
                lost = sum(own.sum() for own in found.word_costs)
                share = len(passage.a + passage.b) / texts.size_without_traces
                for whole, places, own in zip(squares, passage[:2], found.word_costs, strict=True):
                    whole[places] = share * lost * own
        kept = [change for change in changes if not is_only_respelt(texts, change)]
        if len(linked) > 1:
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
            found = Findings(kept + checked)
        else:
            found = checks.priced(texts, kept, checked, squares)
            found = found._replace(verdict=_verdict(kept, checked, verdicts), risk=risk)
        return found._replace(framing=(sorted(texts.a.trace) or (), sorted(texts.b.trace) or ()))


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


def _verdict(found: list[Change], checked: list[Change], verdicts: set[str | None]) -> str | None:
    if not any(change.is_serious for change in found):
        return "neither" if checked else "same"
    if checked and not any(change.severity == CRITICAL for change in found):
        return "neither"
    telling = verdicts - {"same"}
    if "contradiction" in telling:
        return "contradiction"
    return telling.pop() if len(telling) == 1 else "neither"


def _without_moved(
    changes: list[Change], texts: TextPair, linked: Sequence[LinkedPassage]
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
