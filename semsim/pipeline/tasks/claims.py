"""Checks one claim against its evidence. `support` and `answer` both do that."""

from dataclasses import dataclass

import numpy as np

from semsim.core.difference import (
    CONFIDENT,
    CRITICAL,
    LIKELY,
    MINOR,
    Change,
    Detection,
)
from semsim.core.parsed_pair import LinkedPassage, ParsedPair
from semsim.core.pipeline import Finder, Task
from semsim.core.text import Text, Word
from semsim.networks.cross_encoder import predict
from semsim.pipeline.alignment.overlap import overlap
from semsim.pipeline.alignment.sources import NARROW, WIDE, EvidenceLimits
from semsim.pipeline.differences import calibration, costs, severity
from semsim.pipeline.differences.quantities import misstates_a_quantity, unbacked_limits
from semsim.pipeline.differences.verbatim import unbacked_literals
from semsim.pipeline.parsing.sentences import sentences
from semsim.pipeline.tasks.verdict import Check

RULED_OUT = 0.05
"""The probability of a claim that a rule speaks against."""
_DENIED = 0.7
"""The share of all that is not entailment, from which a claim is taken to be contradicted."""
_WITH_AN_INVENTED_LITERAL = 0.2
"""The highest probability of a claim with an address or identifier that the source lacks."""
_LEAST_BLAME = 1e-6
"""So that points can be shared out even where no word is doubted."""
_DANGLING = ("ADP", "CCONJ", "SCONJ", "DET")


@dataclass(frozen=True)
class ClaimTask(Task):
    """A logistic regression turns a claim's features into the probability that it is backed."""

    risk_weights: tuple[float, ...] = ()
    change_weights: tuple[float, ...] = ()
    reads_widely: bool = True
    counts_shared_words: bool = True
    """Whether the words that a claim shares with its source count. Across languages it has none."""

    @property
    def evidence_limits(self) -> EvidenceLimits:
        return WIDE if self.reads_widely else NARROW

    def features(self, claim: ParsedPair, texts: ParsedPair) -> list[float]:
        """Return the features of the risk that people would fail this excerpt of the texts."""
        predicted = predict(claim)
        return [
            predicted.wrong_logit,
            calibration.logit(predicted.b.changed.max()),
            *(overlap(claim) if self.counts_shared_words else (0.0, 0.0)),
        ]

    def probability(self, claim: ParsedPair, texts: ParsedPair) -> float:
        """Return the probability that the evidence backs all of the claim."""
        if predict(claim).is_verbatim:
            return 1.0
        fitted = 1 - calibration.probability(self.risk_weights, self.features(claim, texts))
        return min(fitted, RULED_OUT) if misstates_a_quantity(claim) else fitted

    def contradicts(self, linked: LinkedPassage, change: Change) -> bool:
        """Return whether the source's side of a change denies the claim's."""
        if change.kind in ("negation", "roles"):
            return bool(change.focus)
        if change.kind == "specificity":
            return False
        texts = linked.texts
        if _spelling(texts.a, change.a) == _spelling(texts.b, change.b):  # “1, 056” and “1,056”
            return False
        articles = texts.language.cues.articles | texts.language_of_b.cues.articles
        in_source = _forms(texts.a, change.a) - articles
        in_claim = _forms(texts.b, change.b) - articles
        # Each needs a word that the other lacks: “Nazir Razak” does not deny “Nazir”.
        return bool(in_source - in_claim and in_claim - in_source)

    def check(self, texts: ParsedPair, linked: LinkedPassage, finder: Finder) -> Check:
        """Return how likely the claim is backed, and which of its words are at fault."""
        detection = finder.detect(linked)
        probability = self.probability(linked.texts, texts)
        faults = self._faults(linked, detection, probability)
        if invented := unbacked_literals(texts, linked.passage.b):
            words = {position for change in invented for position in change.b}
            faults = [fault for fault in faults if not words.issuperset(fault.b)] + invented
            probability = min(probability, _WITH_AN_INVENTED_LITERAL)
        changes = [change.placed(linked.passage) for change in faults]
        blame = _blame(detection, faults)
        evidence = _evidence(linked, faults)
        # Beside a claim that fails, a working would suggest that its number is right.
        workings = linked.passage.workings if probability >= LIKELY else ()
        return Check(linked.passage.b, probability, changes, blame, evidence, workings)

    def _faults(
        self, linked: LinkedPassage, detection: Detection, probability: float
    ) -> list[Change]:
        """Return the differences, of which one is serious exactly if the claim is not backed."""
        claim = linked.texts.b
        candidates = unbacked_limits(linked.texts)
        in_limits = {position for change in candidates for position in change.b}
        candidates += [change for change in detection.changes if not in_limits.issuperset(change.b)]
        is_in_doubt = probability < CONFIDENT
        if is_in_doubt and not candidates:
            every_word = tuple(range(len(claim.words)))
            candidates = [Change("addition", (), every_word, probability=LIKELY)]
        inference = predict(linked.texts).b_given_a
        is_denied = inference.contradiction > _DENIED * (1 - inference.entailment)
        faults = []
        for change, is_serious in severity.chosen(candidates, 1 - probability, self.change_weights):
            quoted = change.b if in_limits.issuperset(change.b) else _trimmed(claim, change.b)
            unbacked = Change("addition", (), quoted, probability=change.probability)
            if is_serious and is_denied and change.a and self.contradicts(linked, change):
                faults.append(change._replace(severity=CRITICAL))
            elif is_serious:
                faults.append(unbacked)
            elif is_in_doubt:
                faults.append(unbacked._replace(severity=MINOR))
        return faults


def _forms(text: Text, positions: tuple[int, ...]) -> set[str]:
    words = (text.words[position] for position in positions)
    return {word.lower for word in words if not word.is_punctuation}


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


def _blame(detection: Detection, changes: list[Change]) -> np.ndarray:
    """Return each of the claim's words' share of the points lost.

    The source's words cost nothing, so their share goes to the words in their place.
    """
    of_source, blame = costs.blame(detection)
    blame += _LEAST_BLAME
    for change in changes:
        passed_on = of_source[list(change.a)].sum() + change.least_cost
        blame[list(change.b)] += passed_on / len(change.b)
    return blame / blame.sum()


def _evidence(linked: LinkedPassage, changes: list[Change]) -> list[list[int]]:
    """Return those of the sentences read that the claim's content is linked to."""
    passage, texts, alignment = linked
    content = {word.position for word in texts.b.content}
    used = {link.a for link in alignment.links if link.b in content or not content}
    for change in changes:
        used.update(change.a)
    return [
        [passage.a[position] for position in sentence.words]
        for sentence in sentences(texts.a)
        if not used.isdisjoint(sentence.words)
    ]
