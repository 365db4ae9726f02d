"""Judges a model with each group of rules switched off."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from unittest import mock

import numpy as np

from benchmarks.rules.group import RuleGroup
from corpora import dev_sets, shared_cases
from corpora.dev_sets import Judged
from semsim.pipeline.scoring.models import Model

COLUMNS = ["labelled by people", "written", "cases"]


def evaluation_sets(model: str) -> list[list[list[Judged]]]:
    """Return the data sets of each column."""
    kept_back = dev_sets.of(model, dev_sets.KEPT_BACK)
    is_written = {title: title.startswith("Written") for title in kept_back}
    by_people = [
        cases
        for title, cases in kept_back.items()
        if not is_written[title] and title != dev_sets.SPLICED
    ]
    written = [cases for title, cases in kept_back.items() if is_written[title]]
    return [by_people, written, [[Judged(case) for case in shared_cases.of(model)]]]


def rows(model: Model, groups: Sequence[RuleGroup]) -> Iterator[list[str]]:
    """Yield the accuracy with all rules, and then the points that each group adds to it."""
    columns = evaluation_sets(model.name)
    with_all = _accuracies(model, columns)
    yield ["Accuracy with all rules", *(f"{accuracy:.1f}" for accuracy in with_all)]
    for group in groups:
        with ExitStack() as switched_off:
            for owner, name, stand_in in group.replacements:
                switched_off.enter_context(mock.patch.object(owner, name, stand_in))
            worth = with_all - _accuracies(model, columns)
        yield [group.title, *(f"{points:+.1f}" for points in worth)]


def _accuracies(model: Model, columns: list[list[list[Judged]]]) -> np.ndarray:
    """Return each column's balanced accuracy in percent, as the mean over its sets."""
    return np.array(
        [100 * np.mean([_balanced_accuracy(model, cases) for cases in sets]) for sets in columns]
    )


def _balanced_accuracy(model: Model, cases: list[Judged]) -> float:
    readings = dev_sets.read(model, cases)
    passed = np.array([any(pair.findings.passed for pair in pairs) for pairs in readings])
    is_right = np.array([judged.case.is_right for judged in cases])
    return float(passed[is_right].mean() + (~passed[~is_right]).mean()) / 2
