"""From the reader's changes to severities, costs and a verdict that agree with each other."""

import math
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from semsim.core.difference import ALTERATIONS, CRITICAL, MAJOR, MINOR, Account, Change
from semsim.core.lexicon import LEARNED
from semsim.core.pair import Pair
from semsim.core.pipeline import Rules
from semsim.lang.en.reading.passage import changes_in
from semsim.lang.en.reading.suspects import CERTAIN
from semsim.lang.en.rules.unshared import without_moved
from semsim.lang.en.rules.wording import describe
from semsim.networks.cross_encoder import Prediction, predict

TOP = 5.0
_WORTH_A_MENTION = 0.35
_SURELY = 0.8
_LEAST_MASS_OF_A_CHANGE = 0.7
_MOST_LOST_WITHOUT_A_REASON, _LEAST_LOST_BY_UNRELATED = 1.7, 3.3


class _Judged(NamedTuple):
    """One passage."""

    changes: list[Change]
    verdict: str
    lost: float
    blame: tuple[np.ndarray, np.ndarray]
    """Each word's share of the points lost."""


@dataclass(frozen=True)
class ReaderRules(Rules):
    name = "en-reader-rules-1"
    describe = staticmethod(describe)

    def account(self, pair: Pair) -> Account:
        """The points lost are the passages' root mean square, so that one fault in many counts."""
        parts = iter(pair.parts)
        costs = np.zeros(len(pair.a.words)), np.zeros(len(pair.b.words))
        changes, verdicts = [], set()
        for passage in pair.passages:
            judged = (
                _judge(next(parts)[1], passage.similarity)
                if passage.a and passage.b
                else _alone(len(passage.a), len(passage.b))
            )
            changes += [change.placed(passage) for change in judged.changes]
            verdicts.add(judged.verdict)
            share = len(passage.a + passage.b) / len(pair.a.words + pair.b.words)
            for own, places, blame in zip(costs, passage[:2], judged.blame, strict=True):
                own[places] = share * judged.lost**2 * blame
        if len(pair.parts) > 1:
            changes = _less_what_moved(pair, changes, costs)
        lost = np.sqrt(costs[0].sum() + costs[1].sum())
        of_a, of_b = (own / (lost or 1) for own in costs)
        priced = [
            c._replace(cost=float(of_a[list(c.a)].sum() + of_b[list(c.b)].sum())) for c in changes
        ]
        is_same = not any(change.is_serious for change in priced)
        return Account(priced, "same" if is_same else _joined(verdicts), (of_a, of_b))


def points_lost(mass: float, similarity: float, distance: float) -> float:
    """The same changes cost more between texts that are far apart. Fitted on STS-B dev."""
    saturated = 1 - math.exp(-1.36 * mass)
    return TOP * min(saturated * (0.2 + 0.49 * max(1 - similarity, 0) ** 1.71 + 0.53 * distance), 1)


def _least_serious_chance(words: int) -> float:
    """Each word is one more chance of a false alarm, so the odds must grow with the length."""
    odds = 0.064 * min(max(words, 15), 70)
    return odds / (1 + odds)


def _judge(pair: Pair, similarity: float) -> _Judged:
    found, read = changes_in(pair), predict(pair)
    mass = float(sum(own.sum() for own in found.masses))
    likeliest = max((chance for _, chance in found.changes), default=0.0)
    if likeliest >= CERTAIN:
        mass = max(mass, _LEAST_MASS_OF_A_CHANGE)
    lost = points_lost(mass, similarity, read.distance)
    blame = found.blame
    if lost > _LEAST_LOST_BY_UNRELATED and _share_little(pair):
        changes = [*_alone(len(pair.a.words), 0).changes, *_alone(0, len(pair.b.words)).changes]
        return _Judged(changes, "neither", lost, blame)
    needs_a_reason = lost > _MOST_LOST_WITHOUT_A_REASON or _contradiction(read) > _SURELY
    least = _least_serious_chance(len(pair.a.words) + len(pair.b.words))
    least = min(least, likeliest) if needs_a_reason else least
    changes = [
        _graded(change, chance, least, read)
        for change, chance in found.changes
        if chance >= min(_WORTH_A_MENTION, least)
    ]
    return _Judged(changes, _verdict([c for c in changes if c.is_serious], read), lost, blame)


def _share_little(pair: Pair) -> bool:
    """Then one text is no edit of the other, and no word can be said to have become another."""
    links = [
        link for link in pair.word_links.links if pair.language.is_content(pair.a.words[link.a])
    ]
    shorter = min(len(pair.a.content), len(pair.b.content))
    return len(pair.a.words + pair.b.words) > 6 and len(links) <= shorter / 4


def _alone(words_a: int, words_b: int) -> _Judged:
    kind, verdict = ("omission", "b-follows") if words_a else ("addition", "a-follows")
    change = Change(kind, tuple(range(words_a)), tuple(range(words_b)), graded=MAJOR)
    share = 1 / (words_a + words_b)
    return _Judged([change], verdict, TOP, (np.full(words_a, share), np.full(words_b, share)))


def _contradiction(read: Prediction) -> float:
    return (read.b_given_a.contradiction + read.a_given_b.contradiction) / 2


def _graded(change: Change, chance: float, least: float, read: Prediction) -> Change:
    if chance < least:
        return change._replace(graded=MINOR)
    contradicts = _contradiction(read) > 0.6
    can_contradict = chance > _SURELY and change.a and change.b and change.kind != "specificity"
    is_altered = change.kind in ALTERATIONS and (change.kind != "roles" or bool(change.focus))
    is_critical = is_altered or (contradicts and can_contradict)
    return change._replace(graded=CRITICAL if is_critical else MAJOR)


def _verdict(serious: list[Change], read: Prediction) -> str:
    if not serious:
        return "same"
    if any(change.severity == CRITICAL for change in serious):
        return "contradiction"
    for verdict, lacking, says_more, inference in (
        ("b-follows", "omission", "a", read.b_given_a),
        ("a-follows", "addition", "b", read.a_given_b),
    ):
        unexplained = [c for c in serious if c.kind != lacking and c.side != says_more]
        is_barred = any(
            c.kind in ("omission", "addition", "specificity", "tense") for c in unexplained
        )
        if not is_barred and inference.entailment > (0.5 if unexplained else 0.2):
            return verdict
    return "neither"


def _joined(verdicts: set[str]) -> str:
    telling = verdicts - {"same"}
    if "contradiction" in telling:
        return "contradiction"
    return telling.pop() if len(telling) == 1 else "neither"


def _less_what_moved(
    pair: Pair, changes: list[Change], costs: tuple[np.ndarray, np.ndarray]
) -> list[Change]:
    """Words that another passage has to spare are not missing, and cost nothing."""
    kept = without_moved(changes, pair.a, pair.b, pair.alignment(LEARNED).links)
    for side, own in zip("ab", costs, strict=True):
        before, after = (
            {k for c in listed for k in getattr(c, side)} for listed in (changes, kept)
        )
        own[list(before - after)] = 0
    return kept
