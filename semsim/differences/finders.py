"""The one pipeline from evidence to graded changes, and the finders that give it their evidence."""

import math
from abc import abstractmethod
from collections.abc import Collection
from dataclasses import dataclass, field
from typing import ClassVar

import numpy as np
import scipy

from semsim.core.difference import ALTERATIONS, FALLBACK_KIND, Change, Detection, Findings
from semsim.core.pipeline import Finder
from semsim.core.text import Word
from semsim.core.text_pair import LinkedPassage, TextPair
from semsim.differences import costs, lexical_evidence, network_evidence, severity
from semsim.differences.costs import CostCurve
from semsim.differences.kinds import Exchange
from semsim.differences.missing_words import missing_by_dictionary, word_features
from semsim.differences.negations import changed_negations
from semsim.differences.quantities import changed_quantities, with_whole_quantities
from semsim.differences.sides import Side, sides_of
from semsim.differences.spans import paired_runs
from semsim.differences.swaps import swaps, with_exchanges_as_swaps
from semsim.networks.cross_encoder import predict

_LIKELY = 0.5
_MOST_LOST_WITHOUT_A_REASON, _LEAST_LOST_BY_UNRELATED = 1.7, 3.3
_SAME_SUBJECT, _SAME_SUBJECT_ACROSS_LANGUAGES = 0.4, 0.35
"""Below this sentence cosine, one text may be no edit of the other."""
_SHORTEST = 4
"""Up to this many words in all, two texts are always told as an edit."""
_MINOR_SHARE = 0.625
"""Of the odds of a serious change, which a minor one needs where no network reads the texts."""


class DifferenceFinder(Finder):
    @abstractmethod
    def weigh(self, linked: LinkedPassage, a: Side, b: Side) -> None:
        """Give the words their probabilities of being changed, and of each kind."""

    def detect(self, linked: LinkedPassage) -> Detection:
        """Each step takes its words, and the later ones pass over them."""
        a, b = sides_of(linked)
        self.weigh(linked, a, b)
        a.explained, b.explained = set(), set()
        changes = [*changed_quantities(a, b), *swaps(a, b), *changed_negations(a, b)]
        spans = paired_runs(a, b)
        for own, other in spans:
            rest = [max(a.probability(x), b.probability(y)) for x, y in spans if x is not own]
            is_alone = not changes and max(rest, default=0) < _LIKELY
            change = Exchange(a, own, other, is_alone).change()
            is_empty = change.kind in ("omission", "addition") and not any(
                _says_something(a if own else b, word) for word in own + other
            )
            if not (is_empty and len(spans) + len(changes) > 1):
                changes.append(change)
        changes = [
            change._replace(
                kind=change.kind if change.kind in self.kinds else FALLBACK_KIND,
                probability=max(a.probability(a.at(change.a)), b.probability(b.at(change.b))),
            )
            for change in with_whole_quantities(with_exchanges_as_swaps(changes, a, b), a, b)
        ]
        return Detection(changes, (a.probabilities, b.probabilities), (a.sizes, b.sizes))


def _says_something(side: Side, word: Word) -> bool:
    return side.is_content(word) or word.pos == "PRON" or word.lemma in side.cues.plain_negators


def _apart(texts: TextPair) -> list[Change]:
    """For texts of which one is no edit of the other, so that no word became another."""
    a, b = (tuple(range(len(text.words))) for text in (texts.a, texts.b))
    return [Change("omission", a, ()), Change("addition", (), b)]


@dataclass(frozen=True)
class NetworkFinder(DifferenceFinder):
    """For a task that grades and prices the changes itself."""

    name = "network-differences-1"

    def weigh(self, linked: LinkedPassage, a: Side, b: Side) -> None:
        network_evidence.weigh(linked.texts, a, b)


@dataclass(frozen=True)
class CalibratedFinder(NetworkFinder):
    name, prices_words = "calibrated-differences-1", True
    cost_curve: tuple[float, ...] = field(default_factory=CostCurve)
    odds_per_word: float = 0.05
    """Times the passage's length, the odds from which a change is serious."""

    def find(self, linked: LinkedPassage) -> Findings:
        detection, predicted = self.detect(linked), predict(linked.texts)
        lost = CostCurve(*self.cost_curve).points_lost(
            costs.mass(detection), linked.passage.similarity, predicted.distance
        )
        of_a, of_b = (lost * shares for shares in costs.blame(detection))
        if lost > _LEAST_LOST_BY_UNRELATED and _share_little(linked):
            return Findings(_apart(linked.texts), "neither", (of_a, of_b))
        contradiction = (predicted.b_given_a.contradiction + predicted.a_given_b.contradiction) / 2
        odds = self.odds_per_word * severity.false_alarm_chances(linked.texts.size)
        least = odds / (1 + odds)
        if lost > _MOST_LOST_WITHOUT_A_REASON or contradiction > severity.SURELY:
            least = min(least, max((c.probability for c in detection.changes), default=0))
        changes = [
            severity.graded(change, change.probability >= least, contradiction)
            for change in detection.changes
            if change.probability >= min(severity.WORTH_A_MENTION, least)
        ]
        return Findings(changes, severity.verdict(changes, predicted), (of_a, of_b))


def _share_little(linked: LinkedPassage) -> bool:
    """Whether at most a quarter of the shorter text's content is linked, in more than six words."""
    texts = linked.texts
    links = sum(texts.language.is_content(texts.a.words[link.a]) for link in linked.alignment.links)
    return texts.size > 6 and 4 * links <= min(len(texts.a.content), len(texts.b.content))


@dataclass(frozen=True)
class LexicalFinder(DifferenceFinder):
    """Needs no cross-encoder. All that it finds is serious."""

    name = "lexical-differences-1"
    kinds: ClassVar[Collection[str]] = (*ALTERATIONS, "replacement", "omission", "addition")
    negation_reach = math.inf

    def weigh(self, linked: LinkedPassage, a: Side, b: Side) -> None:
        if [word.lower for word in a.words] == [word.lower for word in b.words]:
            return
        lexical_evidence.mark_alterations(a, b, self.kinds, self.negation_reach)
        for side in (a, b):
            side.explain(side.suspects())
            self.mark_missing(side)

    def mark_missing(self, side: Side) -> None:
        lexical_evidence.mark(side, missing_by_dictionary(side), ["unshared"])

    def find(self, linked: LinkedPassage) -> Findings:
        links, size = linked.alignment.links, linked.texts.size
        linked_words = len({link.a for link in links}) + len({link.b for link in links})
        if linked.passage.similarity < _SAME_SUBJECT and size > max(2 * linked_words, _SHORTEST):
            return Findings(_apart(linked.texts))
        return Findings([severity.graded(change, True) for change in self.detect(linked).changes])


@dataclass(frozen=True)
class MultilingualFinder(LexicalFinder):
    """Without a dictionary, a logistic regression tells which words are missing."""

    name = "multilingual-differences-1"
    kinds = ("negation", "number", "entity", "replacement", "omission", "addition")
    blind_spots = (
        "This model looks for changed negations, numbers and names, and for words that are "
        "replaced, left out or added. It does not look for swapped roles, or for a changed tense, "
        "quantifier, modality, pronoun or relation, and it misses many opposites."
    )
    negation_reach = 2  # the languages' patterns for negative words match widely
    word_weights: tuple[float, ...] = ()
    odds_per_word: float = 0.5

    def mark_missing(self, side: Side) -> None:
        for word, features in zip(*word_features(side), strict=True):
            if (probability := scipy.special.expit(features @ self.word_weights)) >= _LIKELY:
                kinds = ["unshared", "entity"] if word.pos == "PROPN" else ["unshared"]
                lexical_evidence.mark(side, [word], kinds, probability)

    def find(self, linked: LinkedPassage) -> Findings:
        if linked.passage.similarity < _SAME_SUBJECT_ACROSS_LANGUAGES:
            return Findings(_apart(linked.texts))
        detection, least = self.detect(linked), self.odds_per_word * linked.texts.size
        a, b = (np.exp(scipy.special.logit(own)) for own in detection.probabilities)
        odds = [(c, a[list(c.a)].sum() + b[list(c.b)].sum()) for c in detection.changes]
        return Findings(
            [severity.graded(c, own >= least) for c, own in odds if own >= _MINOR_SHARE * least]
        )
