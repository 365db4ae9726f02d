"""The slow part of an analysis: what semsim, and any neural model, makes of each row."""

from collections.abc import Iterator
from itertools import islice, tee

from semsim import batch
from semsim.evaluation import neural
from semsim.evaluation.plan import Plan
from semsim.evaluation.records import Entry, Record
from semsim.models import Model
from semsim.models.model import fingerprint
from semsim.tables import Table

_NEURAL_BATCH = 50


def score_rows(
    model: Model, table: Table, plan: Plan, execution: batch.Execution, first: int = 0
) -> Iterator[list[Record]]:
    """The records of all rows from the first on, a few at a time."""
    remaining = islice(table.rows(), first, None)
    tasks, ahead = tee(batch.tasks_in(table, remaining, plan.a, *plan.compared))
    results = zip(tasks, batch.run(batch.Work(model, "profile"), ahead, execution), strict=True)
    for rows in batch.chunks(batch.chunks(results, len(plan.compared)), _NEURAL_BATCH):
        records, usable = [], []
        for row in rows:
            texts = [(str(task.a), str(task.b)) for task, _ in row]
            seen = [fingerprint(a, b) in model.trained_on for a, b in texts]
            record = Record(list(map(Entry, (result for _, result in row), seen)), {})
            records.append(record)
            if not record.pairs[0].result.note:
                usable.append((texts[0], record))
        for name in plan.neural if usable else ():
            scores = neural.load(name)([texts for texts, _ in usable])
            for (_, record), score in zip(usable, scores.tolist(), strict=True):
                record.neural[name] = score
        yield records
