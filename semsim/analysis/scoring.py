"""The slow part of an analysis: what semsim, and any neural model, makes of each row."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from semsim import batch
from semsim.analysis import neural
from semsim.analysis.plan import Plan
from semsim.models import Model
from semsim.models.model import fingerprint
from semsim.tables import Row, Table

Record = dict[str, Any]
"""For one row, as JSON: `pairs`, with an entry for each compared column, and `neural` scores."""


def score_rows(model: Model, table: Table, plan: Plan, rows: Sequence[Row]) -> list[Record]:
    listed = [task for b in plan.compared for task in batch.tasks(table, rows, plan.a, b)]
    results = batch.score_chunk(model, listed, profile=True)
    seen = np.isin([fingerprint(a, b) for a, b, _ in listed], model.trained_on)
    pairs = [
        {
            **{
                key: getattr(result, key)
                for key in ("score", "note", "label", "kinds", "is_foreign")
            },
            **result.profile,
            "trained_on": bool(known),
        }
        for result, known in zip(results, seen, strict=True)
    ]
    records: list[Record] = [
        {"pairs": pairs[k :: len(rows)], "neural": {}} for k in range(len(rows))
    ]
    usable = [k for k in range(len(rows)) if not results[k].note]
    for name in plan.neural if usable else ():
        scores = neural.scorer(name)([listed[k][:2] for k in usable])
        for k, score in zip(usable, scores.tolist(), strict=True):
            records[k]["neural"][name] = score
    return records
