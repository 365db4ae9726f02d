"""How accurate each model's explanations are: python -m benchmarks.truth [GROUP ...]

With no group named it writes the whole table into docs/results.md.
"""

import argparse
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from benchmarks import links, phrase_links
from benchmarks.figures import publish, short
from corpora import cache, change_sets, datasets
from semsim.core.difference import Difference
from semsim.pipeline.intake import RawPair
from semsim.pipeline.scoring import models
from semsim.pipeline.scoring.comparison import Comparison
from semsim.pipeline.scoring.models import Model

# Each kind of error, and DEMETR's name for the edits that make it.
DEMETR_ERRORS = {
    "negation": "critical_negation",
    "antonym": "critical_antonym",
    "number": "critical_numbers_replaced",
    "name": "critical_ne_replaced",
    "gender": "critical_gender",
    "addition": "critical_addition",
    "tense": "major_tense",
}

# A difference accounts for a single edit if it has this share of the points lost.
_LEAST_SHARE_OF_THE_LOSS = 0.8
_TOP_SCORE = 5

# Each figure's title, and its value as it is shown.
Figures = Iterator[tuple[str, str]]


@dataclass(frozen=True)
class ExplainedScore:
    """What a model says of one pair."""

    score: float
    verdict: str | None
    differences: list[Difference]

    @property
    def serious(self) -> list[Difference]:
        return [difference for difference in self.differences if difference.is_serious]


def explain(model: Model, pairs: Sequence[RawPair]) -> list[ExplainedScore]:
    comparisons = (Comparison(model, pair) for pair in model.read(pairs, cache.parse))
    return [
        ExplainedScore(comparison.explanation.score, comparison.verdict, comparison.differences)
        for comparison in comparisons
    ]


def _share(flags: Sequence[bool]) -> str:
    return f"{np.mean(flags):.0%}"


def _pearson(x: Sequence[float] | np.ndarray, y: Sequence[float] | np.ndarray) -> str:
    return short(np.corrcoef(x, y)[0, 1])


def _covers_the_edit(difference: Difference, old: str, new: str) -> bool:
    """Return whether the difference has a word, in B, that the edit put there."""
    put_in = set(new.split()) - set(old.split())
    if not put_in:  # the edit only took words away or moved them, so any word will do
        put_in = set(new.split())
    for start, end in difference.spans["b"]:
        marked = new[start:end]
        if any(word.strip('.,"') in marked or marked in word for word in put_in):
            return True
    return False


def demetr(model: Model) -> Figures:
    """Yield how often an error planted in a translation is found, and how true its cost is."""
    rows = change_sets.demetr("dev")
    correct = explain(model, [(row.reference, row.translation) for row in rows])

    recalls = {}
    costs = []
    gains = []
    for name, key in DEMETR_ERRORS.items():
        edited = [
            (row, before) for row, before in zip(rows, correct, strict=True) if key in row.edits
        ]
        results = explain(model, [(row.reference, row.edits[key]) for row, _ in edited])
        is_found = []
        for (row, before), after in zip(edited, results, strict=True):
            covering = [
                difference
                for difference in after.serious
                if _covers_the_edit(difference, row.translation, row.edits[key])
            ]
            is_found.append(bool(covering))
            if covering:
                costs.append(sum(difference.cost for difference in covering))
                gains.append(before.score - after.score)
        recalls[name] = np.mean(is_found)
    yield "DEMETR: recall, mean of seven kinds of error", f"{np.mean(list(recalls.values())):.0%}"
    for name, recall in recalls.items():
        yield f"DEMETR: recall of {name} errors", f"{recall:.0%}"
    title = "DEMETR: Pearson's r of a difference's cost with the gain from undoing it"
    yield title, _pearson(costs, gains)


def written(model: Model) -> Figures:
    """Yield the figures on the project's own pairs, each of which has a single edit."""
    rows = change_sets.written("dev")
    pairs = [
        (change_sets.fill(row.text, False)[0], change_sets.fill(row.text, True)[0]) for row in rows
    ]
    results = list(zip(rows, explain(model, pairs), strict=True))
    is_named = [_accounts_for_the_edit(result, row.kind) for row, result in results]
    title = "Own pairs: single edits given the right kind and 80% of the points lost"
    yield title, _share(is_named)
    for logic, title in (("contradiction", "contradictions"), ("follows", "entailments")):
        chosen = [result for row, result in results if row.logic == logic]
        yield f"Own pairs: {title} predicted as entailed", _said_to_follow(chosen)


def _accounts_for_the_edit(result: ExplainedScore, kind: str) -> bool:
    least_cost = _LEAST_SHARE_OF_THE_LOSS * (_TOP_SCORE - result.score)
    return any(
        difference.kind == kind and difference.cost >= least_cost for difference in result.serious
    )


def _said_to_follow(results: Sequence[ExplainedScore]) -> str:
    return _share([result.verdict in ("same", "b-follows") for result in results])


def verdicts(model: Model) -> Figures:
    rows = change_sets.counterfactuals("dev")
    for label, title in (("contradiction", "contradictions"), ("entailment", "entailments")):
        results = explain(model, [(a, b) for a, b, gold in rows if gold == label])
        yield f"Counterfactual NLI: {title} predicted as entailed", _said_to_follow(results)


def scores(model: Model) -> Figures:
    dev = datasets.stsb("dev")
    predicted = np.array([result.score for result in explain(model, dev.pairs)])
    forums = dev.groups == "answers-forums"
    yield "STS-B dev: Pearson's r", _pearson(predicted, dev.gold)
    yield "STS-B dev, forum answers: Pearson's r", _pearson(predicted[forums], dev.gold[forums])


def _word_links(model: Model) -> Figures:
    for title in ("MTRef", "Wiki"):
        rows = datasets.alignments(f"{title.lower()}-test")
        yield f"{title} test: word alignment F1", f"{links.semsim_f1(model, rows):.1f}"


def _phrase_links(model: Model) -> Figures:
    rows = [row for source in change_sets.ISTS_SOURCES for row in change_sets.ists("test", source)]
    pairs = model.read([(row.a, row.b) for row in rows], cache.parse)
    links_f1, typed_f1 = phrase_links.f1_scores(rows, [pair.phrases for pair in pairs])
    yield "iSTS test, system chunks: Ali F1", short(links_f1)
    yield "iSTS test, system chunks: Type+Score F1", short(typed_f1)


def test_parts(model: Model) -> Figures:
    """Yield the figures on test data. That of STS-B is taken from the model's card."""
    test = model.about.test
    yield "STS-B test: Pearson's r", short(test.pearson if test and test.pearson else np.nan)
    yield from _word_links(model)
    yield from _phrase_links(model)


GROUPS: dict[str, Callable[[Model], Figures]] = {
    group.__name__: group for group in (demetr, written, verdicts, scores, test_parts)
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("groups", nargs="*", metavar="GROUP", help=", ".join(GROUPS))
    chosen = parser.parse_args().groups
    table = []
    for name in chosen or GROUPS:
        for title, figure in GROUPS[name](models.load("reader")):
            table.append([title, figure])
            print(f"{title}: {figure}", flush=True)
    if not chosen:
        publish("truth", ["metric", "`reader`"], table)
