"""How far a source backs each claim, which words it does not back, and whether it denies them."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import scipy

from semsim.core.difference import CRITICAL, MAJOR, MINOR, Account, Change, Claim
from semsim.core.overlap import gist, overlap, sentences
from semsim.core.pair import Pair
from semsim.core.passage import Passage
from semsim.core.pipeline import Rules
from semsim.lang.en.reading.account import TOP
from semsim.lang.en.reading.passage import Found, changes_in
from semsim.lang.en.reading.suspects import CERTAIN
from semsim.lang.en.rules.wording import describe, quote
from semsim.networks.cross_encoder import Inference, predict, pretrained_inference

SIGN_WEIGHTS = "claim-signs"
"""The statistic in which a model keeps the weights of the signs."""
_LIKELY, _WORTH_A_MENTION, _DENIED = 0.5, 0.35, 0.7
_ARTICLES = {"a", "an", "the"}


class _Judged(NamedTuple):
    """One claim."""

    changes: list[Change]
    lost: float
    blame: np.ndarray
    """Each of its words' share of the points lost."""


@dataclass(frozen=True)
class SupportRules(Rules):
    name, source = "en-support-rules-1", "a"
    verdicts = {  # noqa: RUF012
        "b-follows": "The source backs B",
        "contradiction": "The source contradicts B",
        "neither": "The source does not back all of B",
    }

    def account(self, pair: Pair) -> Account:
        """The points lost are the claims' root mean square, so that one fault in many counts."""
        costs, changes, claims = np.zeros(len(pair.b.words)), [], []
        for passage, part in pair.parts:
            judged = _judge(part, self.chance(part), self.contradicts)
            changes += [change.placed(passage) for change in judged.changes]
            costs[passage.b] = judged.lost**2 * judged.blame / len(pair.parts)
            claims.append(
                Claim(passage.b, TOP - judged.lost, _evidence(passage, part, judged.changes))
            )
        costs /= np.sqrt(costs.sum()) or 1
        priced = [change._replace(cost=float(costs[list(change.b)].sum())) for change in changes]
        severities = {change.severity for change in changes}
        verdict = (
            "contradiction"
            if CRITICAL in severities
            else "neither"
            if MAJOR in severities
            else "b-follows"
        )
        return Account(priced, verdict, (np.zeros(len(pair.a.words)), costs), claims)

    def chance(self, part: Pair) -> float:
        """That the evidence backs all of the claim."""
        if predict(part).is_verbatim or self.is_quoted(part):
            return 1.0
        fitted = part.statistics[SIGN_WEIGHTS]
        odds = np.dot(fitted["weights"], self.signs(part)) + fitted["bias"]
        return float(scipy.special.expit(odds))

    def signs(self, part: Pair) -> list[float]:
        """What speaks for a claim. Real claims are too few to weigh four signs, so all count alike.

        The untuned network is the better one on free rewritings, but other sentences distract it.
        """
        inferences = predict(part).b_given_a, pretrained_inference(part, gist(part))
        stems, neighbours = overlap(part)
        return [sum(map(_log_odds, inferences)) + 8 * stems + 4 * neighbours]

    def is_quoted(self, part: Pair) -> bool:
        claimed = [word.lower for word in part.b.words]
        return any([part.a.words[k].lower for k in own] == claimed for own in sentences(part.a))

    def contradicts(self, part: Pair, change: Change) -> bool:
        """A source has many words near the claim's place, so a bare exchange needs a witness."""
        if (
            change.kind == "replacement"
            and pretrained_inference(part, gist(part)).contradiction < _LIKELY
        ):
            return False
        return _says_otherwise(part, change)

    def describe(self, pair: Pair, change: Change) -> str:
        a, b = quote(pair.a, change.a), quote(pair.b, change.b)
        if change.kind in ("negation", "roles"):
            return describe(pair, change)
        return f"The source says {a}, not {b}" if change.a else f"The source does not back {b}"


@dataclass(frozen=True)
class AnswerRules(SupportRules):
    """The reply is the source, and the reference is the claim that it must back."""

    name, source = "en-answer-rules-1", "b"
    verdicts = {  # noqa: RUF012
        "a-follows": "B gives the answer",
        "contradiction": "B gives another answer",
        "neither": "B does not give the answer",
    }

    def signs(self, part: Pair) -> list[float]:
        """Having the reference's words helps only if the reply means them."""
        entailment, (stems, _) = _log_odds(predict(part).b_given_a), overlap(part)
        return [entailment, stems, entailment * stems]

    def is_quoted(self, part: Pair) -> bool:
        """The next sentence may take it back."""
        return False

    def contradicts(self, part: Pair, change: Change) -> bool:
        return _says_otherwise(part, change)

    def describe(self, pair: Pair, change: Change) -> str:
        a, b = quote(pair.a, change.a), quote(pair.b, change.b)
        if change.kind in ("negation", "roles"):
            return describe(pair, change)
        return f"B says {b}, not {a}" if change.b else f"B does not give {a} as its answer"


def _log_odds(inference: Inference) -> float:
    return float(scipy.special.logit(np.clip(inference.entailment, 1e-4, 1 - 1e-4)))


def _says_otherwise(part: Pair, change: Change) -> bool:
    """“Nazir Razak” does not deny “Nazir”: each side must have a word that the other lacks."""
    if change.kind in ("negation", "roles"):
        return bool(change.focus)
    claimed = "".join(part.b.words[k].form for k in change.b)
    is_spaced_out = re.search(r"\d[.,]\d", claimed) and re.search(
        rf"(?<![\d.,]){re.escape(claimed)}(?!\d)", re.sub(r"(?<=\d[.,]) ", "", part.a.string)
    )  # as in 1, 056
    if change.kind == "specificity" or is_spaced_out:
        return False
    a, b = (
        {word.lower for k in own if not (word := text.words[k]).is_punctuation} - _ARTICLES
        for text, own in ((part.a, change.a), (part.b, change.b))
    )
    return bool(a - b and b - a)


def _judge(part: Pair, chance: float, contradicts: Callable[[Pair, Change], bool]) -> _Judged:
    """A claim that is not backed has a serious difference, and one that is backed has none."""
    found = changes_in(part)
    faults = [(change, own) for change, own in found.changes if change.b]
    likeliest = max((own for _, own in faults), default=0.0)
    if chance >= _LIKELY:
        doubts = [change for change, own in faults if own >= _WORTH_A_MENTION and chance < CERTAIN]
        changes = [_as_absent(change)._replace(graded=MINOR) for change in doubts]
    elif faults:
        read = predict(part).b_given_a
        is_denied = read.contradiction > _DENIED * (1 - read.entailment)
        changes = [
            change._replace(graded=CRITICAL)
            if is_denied and change.a and own >= 0.8 * likeliest and contradicts(part, change)
            else _as_absent(change)
            for change, own in faults
            if own >= min(_LIKELY, likeliest)
        ]
    else:
        changes = [Change("addition", (), tuple(w.position for w in part.b.words), graded=MAJOR)]
    return _Judged(changes, TOP * (1 - chance), _blame(part, found, changes))


def _as_absent(change: Change) -> Change:
    return Change("addition", (), change.b, graded=MAJOR)


def _blame(part: Pair, found: Found, changes: list[Change]) -> np.ndarray:
    """The source's words cost nothing, so their share goes to the words in their place."""
    blame = found.blame[1] + 1e-6
    for change in changes:
        blame[list(change.b)] += found.blame[0][list(change.a)].sum() / len(change.b)
    return blame / blame.sum()


def _evidence(passage: Passage, part: Pair, changes: list[Change]) -> list[list[int]]:
    """Of the sentences that were read, those that the claim's content is linked to."""
    content = {word.position for word in part.b.content}
    linked = {link.a for link in part.word_links.links if link.b in content or not content}
    linked.update(*(change.a for change in changes))
    return [[passage.a[k] for k in own] for own in sentences(part.a) if not linked.isdisjoint(own)]
