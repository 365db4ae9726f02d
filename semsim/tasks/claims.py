"""What the one-way tasks share: a source, claims that it is to back, and the words at fault."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from semsim.core.difference import (
    CONFIDENT,
    CRITICAL,
    LIKELY,
    MINOR,
    TOP_SCORE,
    Change,
    Claim,
    Detection,
    Findings,
)
from semsim.core.passage import Passage
from semsim.core.pipeline import Finder, Task
from semsim.core.text import Text, Word
from semsim.core.text_pair import LinkedPassage, TextPair
from semsim.differences import calibration, costs, severity
from semsim.differences.quantities import misstates_a_quantity
from semsim.differences.verbatim import unbacked_literals
from semsim.linking.overlap import overlap
from semsim.linking.sources import NARROW, WIDE, EvidenceLimits
from semsim.networks.cross_encoder import predict
from semsim.structure.sentences import sentences

RULED_OUT = 0.05
"""The probability of a claim that a rule speaks against."""
_DENIED = 0.7
"""The share of all that is not entailment, from which a claim is taken to be contradicted."""
_WITH_AN_INVENTED_LITERAL = 0.2
_LEAST_BLAME = 1e-6
_DANGLING = ("ADP", "CCONJ", "SCONJ", "DET")


class Check(NamedTuple):
    """What was found of one claim. Positions are those of the whole texts."""

    words: list[int]
    probability: float
    """That it holds."""
    changes: list[Change]
    blame: np.ndarray
    """Each word's share of the points lost."""
    evidence: list[list[int]]
    workings: Sequence[str] = ()


@dataclass(frozen=True)
class ClaimTask(Task):
    """A logistic regression turns a claim's features into the probability that it is backed."""

    risk_weights: tuple[float, ...] = ()
    change_weights: tuple[float, ...] = ()
    reads_widely: bool = True

    @property
    def evidence_limits(self) -> EvidenceLimits:
        return WIDE if self.reads_widely else NARROW

    def features(self, claim: TextPair, texts: TextPair) -> list[float]:
        """For the risk that people would fail a claim, which is an excerpt of the texts."""
        predicted = predict(claim)
        return [
            predicted.wrong_logit,
            calibration.logit(predicted.b.changed.max()),
            *overlap(claim),
        ]

    def probability(self, claim: TextPair, texts: TextPair) -> float:
        """That the evidence backs all of the claim."""
        if predict(claim).is_verbatim:
            return 1.0
        fitted = 1 - calibration.probability(self.risk_weights, self.features(claim, texts))
        return min(fitted, RULED_OUT) if misstates_a_quantity(claim) else fitted

    def contradicts(self, texts: TextPair, change: Change) -> bool:
        """“Nazir Razak” does not deny “Nazir”: each side must have a word that the other lacks."""
        if change.kind in ("negation", "roles"):
            return bool(change.focus)
        claimed = "".join(texts.b.words[k].form for k in change.b)
        is_spaced_out = re.search(r"\d[.,]\d", claimed) and re.search(
            rf"(?<![\d.,]){re.escape(claimed)}(?!\d)", re.sub(r"(?<=\d[.,]) ", "", texts.a.string)
        )  # as in 1, 056
        is_only_auxiliary = all(texts.a.words[k].pos == "AUX" for k in change.a) and not any(
            texts.b.words[k].pos == "AUX" for k in change.b
        )  # “is” does not deny “hired”
        if change.kind == "specificity" or is_spaced_out or is_only_auxiliary:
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
        detection, probability = finder.detect(linked), self.probability(linked.texts, texts)
        faults = self._faults(linked.texts, detection, probability)
        if invented := unbacked_literals(texts, linked.passage.b):
            words = {position for change in invented for position in change.b}
            faults = [c for c in faults if not words.issuperset(c.b)] + invented
            probability = min(probability, _WITH_AN_INVENTED_LITERAL)
        changes = [change.placed(linked.passage) for change in faults]
        blame, evidence = _blame(detection, faults), _evidence(linked, faults)
        # Beside a claim that fails, a working would suggest that its number is right.
        workings = linked.passage.workings if probability >= LIKELY else ()
        return Check(linked.passage.b, probability, changes, blame, evidence, workings)

    def _faults(self, texts: TextPair, detection: Detection, probability: float) -> list[Change]:
        """A claim that is not backed has a serious difference, and one that is backed has none."""
        faults = [change for change in detection.changes if change.b]
        whole = Change("addition", (), tuple(range(len(texts.b.words))), probability=LIKELY)
        told = list(
            severity.chosen(
                faults or [whole] * (probability < CONFIDENT), 1 - probability, self.change_weights
            )
        )
        inference = predict(texts).b_given_a
        is_denied = inference.contradiction > _DENIED * (1 - inference.entailment)

        def graded(change: Change, is_serious: bool) -> Change:
            if is_serious and is_denied and change.a and self.contradicts(texts, change):
                return change._replace(severity=CRITICAL)
            absent = Change(
                "addition", (), _trimmed(texts.b, change.b), probability=change.probability
            )
            return absent if is_serious else absent._replace(severity=MINOR)

        return [graded(*own) for own in told if own[1] or probability < CONFIDENT]


def _trimmed(claim: Text, positions: tuple[int, ...]) -> tuple[int, ...]:
    """Return the words without the small ones that would leave a quotation dangling."""
    kept = list(positions)
    while len(kept) > 1 and claim.words[kept[0]].pos == "CCONJ":
        del kept[0]
    while len(kept) > 1 and _dangles(claim.words[kept[-1]]):
        del kept[-1]
    return tuple(kept)


def _dangles(word: Word) -> bool:
    return word.pos in _DANGLING or word.form in (",", ";", ":")


def summed(texts: TextPair, checks: Sequence[Check]) -> Findings:
    """The points lost are the claims' root mean square, so that one fault in many counts."""
    squares = np.zeros(len(texts.b.words))
    for own in checks:
        squares[own.words] += (TOP_SCORE * (1 - own.probability)) ** 2 * own.blame / len(checks)
    changes = [change for own in checks for change in own.changes]
    verdict = "neither" if any(change.is_serious for change in changes) else "b-follows"
    if any(change.severity == CRITICAL for change in changes):
        verdict = "contradiction"
    found = Findings.priced(changes, verdict, (np.zeros(len(texts.a.words)), squares))
    return found._replace(risk=1 - min((own.probability for own in checks), default=1))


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
