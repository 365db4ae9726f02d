"""How `support` judges sums, into docs/results.md: python -m benchmarks.arithmetic"""

from collections.abc import Sequence

import numpy as np

from benchmarks.figures import publish, without_cascade
from corpora import dev_sets, miscalculations
from corpora.dev_sets import Judged
from corpora.natural_sets import Case
from semsim.pipeline.aligned_pair import AlignedPair
from semsim.pipeline.scoring import models


def _pairs(cases: Sequence[Case], fast: bool) -> list[AlignedPair]:
    model = without_cascade(models.load("support", fast=fast))
    return [pair for (pair,) in dev_sets.read(model, [Judged(case) for case in cases])]


def _is_worked_out(case: Case, pair: AlignedPair) -> bool:
    """Return whether a right reply has a working, or a wrong one has one for its wrong number."""
    if case.is_right:
        return any(passage.workings for passage in pair.passages)
    computed = [position for passage in pair.passages for position in passage.computed]
    return dev_sets.overlaps(pair.b.typed.spans(computed), case.spans)


def _row(title: str, cases: Sequence[Case]) -> list[str]:
    large = _pairs(cases, fast=False)
    small = _pairs(cases, fast=True)
    shares = [
        np.mean([_is_worked_out(case, pair) for case, pair in zip(cases, large, strict=True)]),
        np.mean([pair.findings.passed for pair in large]),
        np.mean([pair.findings.passed for pair in small]),
    ]
    return [title, str(len(cases)), *(f"{share:.0%}" for share in shares)]


if __name__ == "__main__":
    slips = miscalculations.wrong_sums("dev", miscalculations.slip)
    coincidences = miscalculations.wrong_sums("dev", miscalculations.coincidence)
    rows = [
        _row("Right sums", miscalculations.right_sums("dev")),
        _row("One digit of a result is wrong", list(slips)),
        _row("A result is an unrelated sum, difference or product", list(coincidences)),
    ]
    head = ["replies", "cases", "have a working", "pass", "pass with `--fast`"]
    publish("arithmetic", head, rows)
