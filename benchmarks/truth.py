"""How accurate each model's explanations are: python -m benchmarks.truth [GROUP ...]

With no group named it writes the whole table into docs/reader.md.
"""

import argparse
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from sklearn.metrics import roc_auc_score

from benchmarks import links, phrase_links
from benchmarks.figures import publish, short
from corpora import cache, change_sets, datasets
from semsim.core.difference import Difference
from semsim.pipeline.intake import RawPair
from semsim.pipeline.scoring import models
from semsim.pipeline.scoring.comparison import Comparison
from semsim.pipeline.scoring.models import Model

DEMETR_ERRORS = {
    "negation": "critical_negation",
    "antonym": "critical_antonym",
    "number": "critical_numbers_replaced",
    "name": "critical_ne_replaced",
    "gender": "critical_gender",
    "addition": "critical_addition",
    "tense": "major_tense",
}

Figures = Iterator[tuple[str, str]]


@dataclass(frozen=True)
class Prediction:
    score: float
    verdict: str | None
    differences: list[Difference]

    @property
    def serious(self) -> list[Difference]:
        return [difference for difference in self.differences if difference.is_serious]


def outcomes(model: Model, pairs: Sequence[RawPair]) -> list[Prediction]:
    compared = (Comparison(model, pair) for pair in model.read(pairs, cache.parse))
    return [Prediction(c.explanation.score, c.verdict, c.differences) for c in compared]


def _share(flags: Sequence[object]) -> str:
    return f"{np.mean(list(map(bool, flags))):.0%}"


def _flagged(found: Sequence[Prediction]) -> str:
    return _share([outcome.serious for outcome in found])


def _r(x: Sequence[float] | np.ndarray, y: Sequence[float] | np.ndarray) -> str:
    return short(np.corrcoef(x, y)[0, 1])


def _covers_the_edit(difference: Difference, old: str, new: str) -> bool:
    """Whether it has a word, in B, that the edit put there."""
    put_in = set(new.split()) - set(old.split()) or set(new.split())
    spans = difference.spans["b"]
    return any(
        any(word.strip('.,"') in new[start:end] or new[start:end] in word for word in put_in)
        for start, end in spans
    )


def demetr(model: Model) -> Figures:
    rows = change_sets.demetr("dev")
    correct = outcomes(model, [(row.reference, row.translation) for row in rows])
    yield "DEMETR: correct translations flagged", _flagged(correct)
    shares, costs, gains = {}, [], []
    for name, key in DEMETR_ERRORS.items():
        edited = [
            (row, before) for row, before in zip(rows, correct, strict=True) if key in row.edits
        ]
        found, is_found = (
            outcomes(model, [(row.reference, row.edits[key]) for row, _ in edited]),
            [],
        )
        for (row, before), after in zip(edited, found, strict=True):
            own = [d for d in after.serious if _covers_the_edit(d, row.translation, row.edits[key])]
            is_found.append(bool(own))
            if own:
                costs.append(sum(difference.cost for difference in own))
                gains.append(before.score - after.score)
        shares[name] = np.mean(is_found)
    yield "DEMETR: recall, mean of seven kinds of error", f"{np.mean(list(shares.values())):.0%}"
    for name, share in shares.items():
        yield f"DEMETR: recall of {name} errors", f"{share:.0%}"
    yield (
        "DEMETR: Pearson's r of a difference's cost with the gain from undoing it",
        _r(costs, gains),
    )


def paws(model: Model) -> Figures:
    rows = change_sets.paws("dev")
    found = outcomes(model, [row[:2] for row in rows])
    yield "PAWS: AUC", short(roc_auc_score([row[2] for row in rows], [o.score for o in found]))


def written(model: Model) -> Figures:
    rows = change_sets.written("dev")
    minimal = outcomes(
        model,
        [(change_sets.fill(r.text, False)[0], change_sets.fill(r.text, True)[0]) for r in rows],
    )
    is_named = [
        any(d.kind == row.kind and d.cost >= 0.8 * (5 - found.score) for d in found.serious)
        for row, found in zip(rows, minimal, strict=True)
    ]
    title = "Own pairs: single edits given the right kind and 80% of the points lost"
    yield title, _share(is_named)
    for logic, title in (("contradiction", "contradictions"), ("follows", "entailments")):
        chosen = [found for row, found in zip(rows, minimal, strict=True) if row.logic == logic]
        yield f"Own pairs: {title} predicted as entailed", _said_to_follow(chosen)


def _said_to_follow(found: Sequence[Prediction]) -> str:
    return _share([o.verdict in ("same", "b-follows") for o in found])


def verdicts(model: Model) -> Figures:
    rows = change_sets.counterfactuals("dev")
    for label, title in (("contradiction", "contradictions"), ("entailment", "entailments")):
        found = outcomes(model, [(a, b) for a, b, own in rows if own == label])
        yield f"Counterfactual NLI: {title} predicted as entailed", _said_to_follow(found)


def scores(model: Model) -> Figures:
    dev = datasets.stsb("dev")
    found = np.array([outcome.score for outcome in outcomes(model, dev.pairs)])
    forums = dev.groups == "answers-forums"
    yield "STS-B dev: Pearson's r", _r(found, dev.gold)
    yield "STS-B dev, forum answers: Pearson's r", _r(found[forums], dev.gold[forums])


def _linked(model: Model, part: str) -> Figures:
    for title in ("MTRef", "Wiki"):
        rows = datasets.alignments(f"{title.lower()}-{part}")
        yield f"{title} {part}: word alignment F1", f"{links.semsim_f1(model, rows):.1f}"


def _chunked(model: Model, part: str) -> Figures:
    rows = [row for source in change_sets.ISTS_SOURCES for row in change_sets.ists(part, source)]
    found = [pair.phrases for pair in model.read([(row.a, row.b) for row in rows], cache.parse)]
    f1_scores = map(short, phrase_links.f1_scores(rows, found))
    for metric, f1 in zip(("Ali", "Type+Score"), f1_scores, strict=True):
        yield f"iSTS {part}, system chunks: {metric} F1", f1


def test_parts(model: Model) -> Figures:
    yield (
        "STS-B test: Pearson's r",
        short((model.about.test and model.about.test.pearson) or np.nan),
    )
    yield from _linked(model, "test")
    yield from _chunked(model, "test")


GROUPS: dict[str, Callable[[Model], Figures]] = {
    group.__name__: group for group in (demetr, paws, written, verdicts, scores, test_parts)
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("groups", nargs="*", metavar="GROUP", help=", ".join(GROUPS))
    chosen, table = parser.parse_args().groups, []
    for name in chosen or GROUPS:
        for title, figure in GROUPS[name](models.load("reader")):
            table.append([title, figure])
            print(f"{title}: {figure}", flush=True)
    if not chosen:
        publish("reader.md", "truth", ["metric", "`reader`"], table)
