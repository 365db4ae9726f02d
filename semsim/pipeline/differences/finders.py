"""The one pipeline from evidence to graded changes, and the finders that give it their evidence."""

from abc import abstractmethod
from dataclasses import dataclass, field

from semsim.core.difference import (
    ALTERATIONS,
    CONFIDENT,
    FALLBACK_KIND,
    LIKELY,
    PROVEN,
    SUREST,
    Change,
    Detection,
    Findings,
)
from semsim.core.parsed_pair import LinkedPassage, ParsedPair
from semsim.core.pipeline import Finder
from semsim.core.text import Word
from semsim.networks.cross_encoder import predict
from semsim.pipeline.differences import (
    calibration,
    costs,
    lexical_evidence,
    network_evidence,
    severity,
)
from semsim.pipeline.differences.costs import CostCurve
from semsim.pipeline.differences.kinds import Exchange
from semsim.pipeline.differences.negations import changed_negations
from semsim.pipeline.differences.quantities import (
    LEAST_COST_OF_A_QUANTITY,
    changed_quantities,
    with_whole_quantities,
)
from semsim.pipeline.differences.sides import Side, sides_of
from semsim.pipeline.differences.spans import paired_runs
from semsim.pipeline.differences.swaps import swaps, with_exchanges_as_swaps

_MOST_LOST_WITHOUT_A_REASON, _LEAST_LOST_BY_UNRELATED = 1.7, 3.3
_EXACT = ("number", "relation")
_SAME_SUBJECT = 0.4
"""Below this sentence cosine, one text may be no edit of the other."""
_SHORTEST = 4
"""Up to this many words in all, two texts are always told as an edit."""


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
            is_alone = not changes and max(rest, default=0) < LIKELY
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


def _apart(texts: ParsedPair) -> list[Change]:
    """For texts of which one is no edit of the other, so that no word became another."""
    a, b = (tuple(range(len(text.words))) for text in (texts.a, texts.b))
    return [Change("omission", a, ()), Change("addition", (), b)]


@dataclass(frozen=True)
class NetworkFinder(DifferenceFinder):
    name, prices_words = "network-differences-1", True
    cost_curve: tuple[float, ...] = field(default_factory=CostCurve)
    risk_weights: tuple[float, ...] = ()
    change_weights: tuple[float, ...] = ()

    def weigh(self, linked: LinkedPassage, a: Side, b: Side) -> None:
        network_evidence.weigh(linked.texts, a, b)

    def find(self, linked: LinkedPassage) -> Findings:
        detection, predicted = self.detect(linked), predict(linked.texts)
        lost = CostCurve(*self.cost_curve).points_lost(
            costs.mass(detection), linked.passage.similarity, predicted.distance
        )
        if any(
            change.probability == PROVEN and change.kind in _EXACT for change in detection.changes
        ):
            lost = max(lost, LEAST_COST_OF_A_QUANTITY)  # the network may see the same digits
        of_a, of_b = (lost * shares for shares in costs.blame(detection))
        risk = self._risk(linked, detection, lost)
        if lost > _LEAST_LOST_BY_UNRELATED and _share_little(linked):
            return Findings(_apart(linked.texts), "neither", (of_a, of_b), risk=SUREST)
        contradiction = (predicted.b_given_a.contradiction + predicted.a_given_b.contradiction) / 2
        changes = [
            severity.graded(change, is_serious, contradiction)
            for change, is_serious in severity.chosen(detection.changes, risk, self.change_weights)
        ]
        return Findings(changes, severity.verdict(changes, predicted), (of_a, of_b), risk=risk)

    def _risk(self, linked: LinkedPassage, detection: Detection, lost: float) -> float:
        if not any(own.any() for own in detection.probabilities):
            return 0.0
        features = calibration.passage_features(linked, detection)
        risk = calibration.probability(self.risk_weights, features)
        if any(change.probability == PROVEN for change in detection.changes):
            return max(risk, CONFIDENT)
        return max(risk, LIKELY) if lost > _MOST_LOST_WITHOUT_A_REASON else risk


def _share_little(linked: LinkedPassage) -> bool:
    """Whether at most a quarter of the shorter text's content is linked, in more than six words."""
    texts = linked.texts
    links = sum(texts.language.is_content(texts.a.words[link.a]) for link in linked.alignment.links)
    return texts.size > 6 and 4 * links <= min(len(texts.a.content), len(texts.b.content))


@dataclass(frozen=True)
class LexicalFinder(DifferenceFinder):
    """Needs no cross-encoder."""

    name = "lexical-differences-1"
    kinds = (*ALTERATIONS, "replacement", "omission", "addition")
    change_weights: tuple[float, ...] = ()

    def weigh(self, linked: LinkedPassage, a: Side, b: Side) -> None:
        if [word.lower for word in a.words] != [word.lower for word in b.words]:
            lexical_evidence.weigh(a, b)

    def find(self, linked: LinkedPassage) -> Findings:
        links, size = linked.alignment.links, linked.texts.size
        linked_words = len({link.a for link in links}) + len({link.b for link in links})
        if linked.passage.similarity < _SAME_SUBJECT and size > max(2 * linked_words, _SHORTEST):
            return Findings(_apart(linked.texts))
        changes = []
        for change in self.detect(linked).changes:
            features = calibration.lexical_features(linked, change)
            own = calibration.probability(self.change_weights, features)
            own = max(own, LIKELY) if calibration.is_the_only_edit(linked, change) else own
            changes.append(severity.graded(change._replace(probability=own), own >= LIKELY))
        return Findings(changes)
