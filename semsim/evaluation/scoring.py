"""The slow part of an analysis: what semsim, and any neural model, makes of each row."""

from collections.abc import Iterator
from itertools import islice, tee
from typing import Any

from semsim import batch
from semsim.evaluation import neural
from semsim.evaluation.plan import Plan
from semsim.models import Model
from semsim.models.model import fingerprint
from semsim.tables import Table

Record = dict[str, Any]
"""For one row, as JSON: `pairs`, with an entry for each compared column, and `neural` scores."""

_NEURAL_BATCH = 50


def score_rows(
    model: Model, table: Table, plan: Plan, execution: batch.Execution, first: int = 0
) -> Iterator[list[Record]]:
    """The records of all rows from the first on, a few at a time."""
    remaining = islice(table.rows(), first, None)
    tasks, ahead = tee(batch.tasks_in(table, remaining, plan.a, *plan.compared))
    results = zip(tasks, batch.run(batch.Work(model, "profile"), ahead, execution), strict=True)
    for rows in batch.chunks(batch.chunks(results, len(plan.compared)), _NEURAL_BATCH):
        records: list[Record] = [
            {"pairs": [_entry(model, *pair) for pair in row], "neural": {}} for row in rows
        ]
        usable = {k: _texts(row[0][0]) for k, row in enumerate(rows) if not row[0][1].note}
        for name in plan.neural if usable else ():
            scores = neural.scorer(name)(list(usable.values()))
            for k, score in zip(usable, scores.tolist(), strict=True):
                records[k]["neural"][name] = score
        yield records


def _texts(task: batch.Task) -> tuple[str, str]:
    return str(task.a), str(task.b)


def _entry(model: Model, task: batch.Task, result: batch.Scored) -> dict[str, Any]:
    kept = {key: getattr(result, key) for key in ("score", "note", "label", "kinds", "is_foreign")}
    return kept | result.profile | {"trained_on": fingerprint(*_texts(task)) in model.trained_on}
