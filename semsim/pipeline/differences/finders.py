"""The steps from evidence to graded changes, and the two finders that supply the evidence."""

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
from semsim.pipeline.differences.sides import Run, Side, sides_of
from semsim.pipeline.differences.spans import paired_runs
from semsim.pipeline.differences.swaps import swaps, with_exchanges_as_swaps

_MOST_LOST_BY_A_PASS = 1.7
"""A passage that loses more points fails, so that a low score always comes with a reason."""
_LEAST_LOST_BY_UNRELATED = 3.3
"""The points lost above which one text may be no edit of the other, by the network."""
_SAME_SUBJECT = 0.4
"""The sentence cosine below which one text may be no edit of the other, without a network."""
_ALWAYS_AN_EDIT_BY_NETWORK = 6
"""Up to this many words in all, the network finder reports two texts as an edit."""
_ALWAYS_AN_EDIT_BY_WORDS = 4
"""The same for the lexical finder."""
_MOST_LINKED_IF_UNRELATED = 0.25
"""The largest share of the shorter text's content words that unrelated texts have linked."""
_KINDS_OF_A_QUANTITY = ("number", "relation")
"""The kinds of a changed number and of a changed limit."""


class DifferenceFinder(Finder):
    """A finder that turns evidence on single words into changes."""

    @abstractmethod
    def weigh(self, linked: LinkedPassage, a: Side, b: Side) -> None:
        """Give the words their probabilities of being changed, and of each kind."""

    def detect(self, linked: LinkedPassage) -> Detection:
        """Return the candidate changes of a passage.

        Each step takes its words, and the later ones pass over them.
        """
        a, b = sides_of(linked)
        self.weigh(linked, a, b)
        a.taken.clear()
        b.taken.clear()
        changes = [*changed_quantities(a, b), *swaps(a, b), *changed_negations(a, b)]
        changes = _with_exchanges(changes, a, b)
        changes = with_exchanges_as_swaps(changes, a, b)
        changes = with_whole_quantities(changes, a, b)
        changes = [
            change._replace(
                kind=change.kind if change.kind in self.kinds else FALLBACK_KIND,
                probability=max(a.probability(a.at(change.a)), b.probability(b.at(change.b))),
            )
            for change in changes
        ]
        return Detection(changes, (a.probabilities, b.probabilities), (a.sizes, b.sizes))


def _with_exchanges(earlier: list[Change], a: Side, b: Side) -> list[Change]:
    """Return the earlier changes, and one for each pair of runs of the remaining suspects."""
    changes = list(earlier)
    runs = paired_runs(a, b)
    for index, (in_a, in_b) in enumerate(runs):
        other_runs = runs[:index] + runs[index + 1 :]
        is_alone = not changes and all(
            a.probability(other_a) < LIKELY and b.probability(other_b) < LIKELY
            for other_a, other_b in other_runs
        )
        change = Exchange(a, in_a, in_b, is_alone).change()
        is_one_sided = change.kind in ("omission", "addition")
        is_empty = is_one_sided and not (_says_something(a, in_a) or _says_something(b, in_b))
        is_all_there_is = not (changes or other_runs)
        if is_all_there_is or not is_empty:
            changes.append(change)
    return changes


def _says_something(side: Side, words: Run) -> bool:
    return any(
        side.is_content(word) or word.pos == "PRON" or word.lemma in side.cues.plain_negators
        for word in words
    )


def _each_by_itself(texts: ParsedPair) -> list[Change]:
    """Return the changes between texts that are no edits of each other: all of A, and all of B."""
    all_of_a = tuple(range(len(texts.a.words)))
    all_of_b = tuple(range(len(texts.b.words)))
    return [Change("omission", all_of_a, ()), Change("addition", (), all_of_b)]


@dataclass(frozen=True)
class NetworkFinder(DifferenceFinder):
    """Finds and prices differences with the cross-encoder."""

    name = "network-differences-1"
    prices_words = True
    cost_curve: tuple[float, ...] = field(default_factory=CostCurve)
    risk_weights: tuple[float, ...] = ()
    change_weights: tuple[float, ...] = ()

    def weigh(self, linked: LinkedPassage, a: Side, b: Side) -> None:
        network_evidence.weigh(linked.texts, a, b)

    def find(self, linked: LinkedPassage) -> Findings:
        detection = self.detect(linked)
        predicted = predict(linked.texts)
        lost = self._points_lost(linked, detection, predicted.distance)
        blame_a, blame_b = costs.blame(detection)
        word_costs = lost * blame_a, lost * blame_b
        if lost > _LEAST_LOST_BY_UNRELATED and _share_little(linked):
            return Findings(_each_by_itself(linked.texts), "neither", word_costs, risk=SUREST)
        risk = max(self._risk(linked, detection), _least_risk(lost))
        contradiction = (predicted.b_given_a.contradiction + predicted.a_given_b.contradiction) / 2
        changes = [
            severity.graded(change, is_serious, contradiction)
            for change, is_serious in severity.chosen(detection.changes, risk, self.change_weights)
        ]
        return Findings(changes, severity.verdict(changes, predicted), word_costs, risk=risk)

    def _points_lost(self, linked: LinkedPassage, detection: Detection, distance: float) -> float:
        curve = CostCurve(*self.cost_curve)
        lost = curve.points_lost(costs.mass(detection), linked.passage.similarity, distance)
        proven = (change for change in detection.changes if change.probability == PROVEN)
        if any(change.kind in _KINDS_OF_A_QUANTITY for change in proven):
            return max(lost, LEAST_COST_OF_A_QUANTITY)  # the network may see the same digits
        return lost

    def _risk(self, linked: LinkedPassage, detection: Detection) -> float:
        """Return the probability that people would fail the passage."""
        if not any(probabilities.any() for probabilities in detection.probabilities):
            return 0.0
        features = calibration.passage_features(linked, detection)
        risk = calibration.probability(self.risk_weights, features)
        if any(change.probability == PROVEN for change in detection.changes):
            return max(risk, CONFIDENT)
        return risk


def _least_risk(points_lost: float) -> float:
    return LIKELY if points_lost > _MOST_LOST_BY_A_PASS else 0.0


def _share_little(linked: LinkedPassage) -> bool:
    """Return whether hardly any content is linked, in texts that are not very short."""
    texts = linked.texts
    if texts.size <= _ALWAYS_AN_EDIT_BY_NETWORK:
        return False
    linked_words = [texts.a.words[link.a] for link in linked.alignment.links]
    shared = sum(map(texts.language.is_content, linked_words))
    return shared <= _MOST_LINKED_IF_UNRELATED * min(len(texts.a.content), len(texts.b.content))


@dataclass(frozen=True)
class LexicalFinder(DifferenceFinder):
    """Finds differences with links and word lists. It needs no cross-encoder."""

    name = "lexical-differences-1"
    kinds = (*ALTERATIONS, "replacement", "omission", "addition")
    change_weights: tuple[float, ...] = ()

    def weigh(self, linked: LinkedPassage, a: Side, b: Side) -> None:
        if [word.lower for word in a.words] != [word.lower for word in b.words]:
            lexical_evidence.weigh(a, b)

    def find(self, linked: LinkedPassage) -> Findings:
        if linked.passage.similarity < _SAME_SUBJECT and _is_mostly_unlinked(linked):
            return Findings(_each_by_itself(linked.texts))
        changes = []
        for change in self.detect(linked).changes:
            features = calibration.lexical_features(linked, change)
            confidence = calibration.probability(self.change_weights, features)
            if calibration.is_the_only_edit(linked, change):
                confidence = max(confidence, LIKELY)
            is_serious = confidence >= LIKELY
            changes.append(severity.graded(change._replace(probability=confidence), is_serious))
        return Findings(changes)


def _is_mostly_unlinked(linked: LinkedPassage) -> bool:
    """Return whether most words have no link, in texts that are not very short."""
    links = linked.alignment.links
    linked_words = len({link.a for link in links}) + len({link.b for link in links})
    return linked.texts.size > max(2 * linked_words, _ALWAYS_AN_EDIT_BY_WORDS)
