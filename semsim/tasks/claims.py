"""What the one-way tasks share: a source, claims that it is to back, and the words at fault."""

import re
from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import scipy

from semsim.core.difference import CRITICAL, MINOR, TOP_SCORE, Change, Claim, Detection, Findings
from semsim.core.passage import Passage
from semsim.core.pipeline import Finder, Task
from semsim.core.text_pair import LinkedPassage, TextPair
from semsim.differences import costs
from semsim.differences.quantities import misstates_a_quantity
from semsim.differences.severity import WORTH_A_MENTION
from semsim.differences.sides import CERTAIN
from semsim.differences.verbatim import unbacked_literals
from semsim.networks.cross_encoder import Inference, predict
from semsim.structure.sentences import sentences

LIKELY = 0.5
_DENIED = 0.7
"""The share of all that is not entailment, from which a claim is taken to be contradicted."""
_NEARLY_AS_LIKELY = 0.8
_WITH_AN_INVENTED_LITERAL = 0.2
_LEAST_PROBABILITY, _LEAST_BLAME = 1e-4, 1e-6


class Check(NamedTuple):
    """What was found of one claim. Positions are those of the whole texts."""

    words: list[int]
    probability: float
    """That it holds."""
    changes: list[Change]
    blame: np.ndarray
    """Each word's share of the points lost."""
    evidence: list[list[int]]


@dataclass(frozen=True)
class ClaimTask(Task):
    """A logistic regression turns a claim's features into the probability that it is backed."""

    weights: tuple[float, ...] = ()
    bias: float = 0.0

    @abstractmethod
    def features(self, texts: TextPair) -> list[float]: ...

    def probability(self, texts: TextPair) -> float:
        if predict(texts).is_verbatim:
            return 1.0
        fitted = float(scipy.special.expit(np.dot(self.weights, self.features(texts)) + self.bias))
        return min(fitted, 1 - CERTAIN) if misstates_a_quantity(texts) else fitted

    def contradicts(self, texts: TextPair, change: Change) -> bool:
        """“Nazir Razak” does not deny “Nazir”: each side must have a word that the other lacks."""
        if change.kind in ("negation", "roles"):
            return bool(change.focus)
        claimed = "".join(texts.b.words[k].form for k in change.b)
        is_spaced_out = re.search(r"\d[.,]\d", claimed) and re.search(
            rf"(?<![\d.,]){re.escape(claimed)}(?!\d)", re.sub(r"(?<=\d[.,]) ", "", texts.a.string)
        )  # as in 1, 056
        if change.kind == "specificity" or is_spaced_out:
            return False
        a, b = (
            {w.lower for k in own if not (w := text.words[k]).is_punctuation}
            - language.cues.articles
            for (text, language), own in zip(texts.sides, (change.a, change.b), strict=True)
        )
        return bool(a - b and b - a)

    def judge(
        self,
        texts: TextPair,
        passages: Sequence[Passage],
        linked: Sequence[LinkedPassage],
        finder: Finder,
    ) -> Findings:
        checks = [self.check(texts, own, finder) for own in linked]
        claims = [Claim(own.words, TOP_SCORE * own.probability, own.evidence) for own in checks]
        return summed(texts, checks)._replace(claims=claims)

    def check(self, texts: TextPair, linked: LinkedPassage, finder: Finder) -> Check:
        detection, probability = finder.detect(linked), self.probability(linked.texts)
        faults = self._faults(linked.texts, detection, probability)
        if invented := unbacked_literals(texts, linked.passage.b):
            words = {position for change in invented for position in change.b}
            faults = [c for c in faults if not words.issuperset(c.b)] + invented
            probability = min(probability, _WITH_AN_INVENTED_LITERAL)
        changes = [change.placed(linked.passage) for change in faults]
        blame, evidence = _blame(detection, faults), _evidence(linked, faults)
        return Check(linked.passage.b, probability, changes, blame, evidence)

    def _faults(self, texts: TextPair, detection: Detection, probability: float) -> list[Change]:
        """A claim that is not backed has a serious difference, and one that is backed has none."""
        faults = [change for change in detection.changes if change.b]
        if probability >= LIKELY:
            doubts = [
                c for c in faults if c.probability >= WORTH_A_MENTION and probability < CERTAIN
            ]
            return [Change("addition", (), change.b, severity=MINOR) for change in doubts]
        if not faults:
            return [Change("addition", (), tuple(range(len(texts.b.words))))]
        likeliest, inference = max(c.probability for c in faults), predict(texts).b_given_a
        is_denied = inference.contradiction > _DENIED * (1 - inference.entailment)

        def graded(change: Change) -> Change:
            is_chief = change.a and change.probability >= _NEARLY_AS_LIKELY * likeliest
            if is_denied and is_chief and self.contradicts(texts, change):
                return change._replace(severity=CRITICAL)
            return Change("addition", (), change.b)

        return [graded(c) for c in faults if c.probability >= min(LIKELY, likeliest)]


def summed(texts: TextPair, checks: Sequence[Check]) -> Findings:
    """The points lost are the claims' root mean square, so that one fault in many counts."""
    squares = np.zeros(len(texts.b.words))
    for own in checks:
        squares[own.words] += (TOP_SCORE * (1 - own.probability)) ** 2 * own.blame / len(checks)
    changes = [change for own in checks for change in own.changes]
    verdict = "neither" if any(change.is_serious for change in changes) else "b-follows"
    if any(change.severity == CRITICAL for change in changes):
        verdict = "contradiction"
    return Findings.priced(changes, verdict, (np.zeros(len(texts.a.words)), squares))


def log_odds(inference: Inference) -> float:
    entailment = np.clip(inference.entailment, _LEAST_PROBABILITY, 1 - _LEAST_PROBABILITY)
    return float(scipy.special.logit(entailment))


def _blame(detection: Detection, changes: list[Change]) -> np.ndarray:
    """The source's words cost nothing, so their share goes to the words in their place."""
    of_source, blame = costs.blame(detection)
    blame += _LEAST_BLAME
    for change in changes:
        blame[list(change.b)] += (of_source[list(change.a)].sum() + change.least_cost) / len(
            change.b
        )
    return blame / blame.sum()


def _evidence(linked: LinkedPassage, changes: list[Change]) -> list[list[int]]:
    """Of the sentences that were read, those that the claim's content is linked to."""
    passage, texts, alignment = linked
    content = {word.position for word in texts.b.content}
    used = {link.a for link in alignment.links if link.b in content or not content}
    used.update(*(change.a for change in changes))
    return [
        [passage.a[k] for k in own] for own, *_ in sentences(texts.a) if not used.isdisjoint(own)
    ]
