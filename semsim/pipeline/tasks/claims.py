"""What the one-way tasks share: a source, claims that it is to back, and the words at fault."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from semsim.core.difference import (
    CONFIDENT,
    CRITICAL,
    LIKELY,
    MINOR,
    PROVEN,
    TOP_SCORE,
    Change,
    Detection,
    Findings,
)
from semsim.core.parsed_pair import LinkedPassage, ParsedPair
from semsim.core.pipeline import Finder, Task
from semsim.core.text import Text, Word
from semsim.networks.cross_encoder import predict
from semsim.pipeline.alignment.overlap import overlap
from semsim.pipeline.alignment.sources import NARROW, WIDE, EvidenceLimits
from semsim.pipeline.differences import calibration, costs, severity
from semsim.pipeline.differences.quantities import misstates_a_quantity
from semsim.pipeline.differences.verbatim import unbacked_literals
from semsim.pipeline.parsing.sentences import sentences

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
    is_a_statement: bool = False
    """Whether the words are known to state something that bears on the other text."""


@dataclass(frozen=True)
class ClaimTask(Task):
    """A logistic regression turns a claim's features into the probability that it is backed."""

    risk_weights: tuple[float, ...] = ()
    change_weights: tuple[float, ...] = ()
    reads_widely: bool = True

    @property
    def evidence_limits(self) -> EvidenceLimits:
        return WIDE if self.reads_widely else NARROW

    def features(self, claim: ParsedPair, texts: ParsedPair) -> list[float]:
        """For the risk that people would fail a claim, which is an excerpt of the texts."""
        predicted = predict(claim)
        return [
            predicted.wrong_logit,
            calibration.logit(predicted.b.changed.max()),
            *overlap(claim),
        ]

    def probability(self, claim: ParsedPair, texts: ParsedPair) -> float:
        """That the evidence backs all of the claim."""
        if predict(claim).is_verbatim:
            return 1.0
        fitted = 1 - calibration.probability(self.risk_weights, self.features(claim, texts))
        return min(fitted, RULED_OUT) if misstates_a_quantity(claim) else fitted

    def contradicts(self, linked: LinkedPassage, change: Change) -> bool:
        """Return whether the source's side of a change denies the claim's."""
        if change.kind in ("negation", "roles"):
            return bool(change.focus)
        texts = linked.texts
        a, b = (
            {text.words[k].lower for k in positions if not text.words[k].is_punctuation}
            - language.cues.articles
            for (text, language), positions in zip(texts.sides, (change.a, change.b), strict=True)
        )
        # “Nazir Razak” does not deny “Nazir”, nor “1, 056” “1,056”.
        differ = bool(a - b and b - a) and _spelling(texts.a, change.a) != _spelling(
            texts.b, change.b
        )
        return differ and change.kind != "specificity"

    def check(self, texts: ParsedPair, linked: LinkedPassage, finder: Finder) -> Check:
        detection, probability = finder.detect(linked), self.probability(linked.texts, texts)
        faults = self._faults(linked, detection, probability)
        if invented := unbacked_literals(texts, linked.passage.b):
            words = {position for change in invented for position in change.b}
            faults = [c for c in faults if not words.issuperset(c.b)] + invented
            probability = min(probability, _WITH_AN_INVENTED_LITERAL)
        changes = [change.placed(linked.passage) for change in faults]
        blame, evidence = _blame(detection, faults), _evidence(linked, faults)
        # Beside a claim that fails, a working would suggest that its number is right.
        workings = linked.passage.workings if probability >= LIKELY else ()
        return Check(linked.passage.b, probability, changes, blame, evidence, workings)

    def _faults(
        self, linked: LinkedPassage, detection: Detection, probability: float
    ) -> list[Change]:
        """Return the differences, of which one is serious exactly if the claim is not backed."""
        claim = linked.texts.b
        candidates = [change for change in detection.changes if change.b]
        is_in_doubt = probability < CONFIDENT
        if is_in_doubt and not candidates:
            candidates = [Change("addition", (), _every_word(claim), probability=LIKELY)]
        inference = predict(linked.texts).b_given_a
        is_denied = inference.contradiction > _DENIED * (1 - inference.entailment)
        faults = []
        for change, is_serious in severity.chosen(candidates, 1 - probability, self.change_weights):
            unbacked = Change(
                "addition", (), _trimmed(claim, change.b), probability=change.probability
            )
            if is_serious and is_denied and change.a and self.contradicts(linked, change):
                faults.append(change._replace(severity=CRITICAL))
            elif is_serious:
                faults.append(unbacked)
            elif is_in_doubt:
                faults.append(unbacked._replace(severity=MINOR))
        return faults


def _every_word(text: Text) -> tuple[int, ...]:
    return tuple(range(len(text.words)))


def _spelling(text: Text, positions: tuple[int, ...]) -> str:
    return "".join(text.words[position].lower for position in positions)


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


def conclude(
    texts: ParsedPair, checks: Sequence[Check], if_empty: str, declines: bool = False
) -> Findings:
    """Return the verdict and the costs of all the checks. Every one-way verdict is made here.

    A pass needs evidence: no check may fail, and one must be of a statement. Whatever else comes
    in fails with no points and the reason `if_empty`, unless it declines to answer.
    """
    is_faulty = any(check.probability < LIKELY for check in checks)
    if any(check.is_a_statement for check in checks) or (declines and is_faulty):
        return _priced(texts, checks)
    if declines:
        return _priced(texts, checks)._replace(verdict="neither", declines=True)
    words = tuple(position for position in _every_word(texts.b) if position not in texts.b.trace)
    fault = Change("addition", (), words, probability=PROVEN, severity=CRITICAL, reason=if_empty)
    blame = np.full(len(words), 1 / len(words))
    found = _priced(texts, [Check(list(words), 0.0, [fault], blame, [])])
    return found._replace(verdict="neither", is_void=True)


def is_a_copy(texts: ParsedPair) -> bool:
    """Return whether the two texts are the same, but for white space."""
    return texts.a.typed.string.split() == texts.b.typed.string.split()


def proven(words: list[int], evidence: list[list[int]]) -> Check:
    """Return the check of words that the source has exactly."""
    return Check(words, 1.0, [], np.zeros(len(words)), evidence, is_a_statement=True)


def _priced(texts: ParsedPair, checks: Sequence[Check]) -> Findings:
    """The weakest check gives the score, the verdict and the confidence, so they always agree.

    The points lost are shared among the checks by the square of each one's doubt.
    """
    risk = 1 - min((check.probability for check in checks), default=1)
    shares = np.zeros(len(texts.b.words))
    for check in checks:
        shares[check.words] += (1 - check.probability) ** 2 * check.blame
    squares = (TOP_SCORE * risk) ** 2 * shares / (shares.sum() or 1)
    changes = [change for check in checks for change in check.changes]
    serious = [change for change in changes if change.is_serious]
    if any(change.severity == CRITICAL for change in serious):
        verdict = "contradiction"
    else:
        verdict = "neither" if serious else "b-follows"
    found = Findings.priced(changes, verdict, (np.zeros(len(texts.a.words)), squares))
    return found._replace(risk=risk)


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
