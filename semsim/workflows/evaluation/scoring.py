"""The slow part of an analysis: what semsim, and any neural model, makes of each row."""

from collections.abc import Iterator, Mapping
from itertools import islice, tee

from semsim.pipeline.intake import as_one_source
from semsim.pipeline.scoring.models import Model
from semsim.pipeline.scoring.models.model import fingerprint
from semsim.workflows import batch
from semsim.workflows.evaluation import neural
from semsim.workflows.evaluation.records import Record, ScoredPair
from semsim.workflows.tables import Roles, Table

_NEURAL_BATCH = 50


def counted_reference(references: Mapping[str, str], result: batch.Scored) -> tuple[str, str]:
    """The name and the text of what was read as A."""
    if result.reference is None and len(references) != 1:
        columns = dict.fromkeys(name.rpartition("[")[0] or name for name in references)
        return " + ".join(columns), as_one_source(list(references.values()))
    return list(references.items())[result.reference or 0]


def score_rows(
    model: Model, table: Table, roles: Roles, execution: batch.Execution, first: int = 0
) -> Iterator[list[Record]]:
    """The records of all rows from the first on, a few at a time."""
    rows, ahead = tee(islice(table.rows(), first, None))
    items = batch.items_in(table, ahead, roles)
    results = batch.run(batch.Work(model, "profile", details=True), items, execution)
    scored = zip(rows, batch.chunks(results, len(roles.compared)), strict=True)
    for some in batch.chunks(scored, _NEURAL_BATCH):
        records, usable = [], []
        for row, own in some:
            record = Record([], {})
            for column, result in zip(roles.compared, own, strict=True):
                references = batch.named_references(table, row, roles.references_of(column))
                a, b = (
                    counted_reference(references, result)[1],
                    row.cells[table.columns.index(column)],
                )
                is_seen = result.score is not None and fingerprint(a, b) in model.trained_on
                record.pairs.append(ScoredPair(result, is_seen))
            records.append(record)
            if roles.neural and own[0].score is not None:
                tried = [a] if own[0].reference is None else filter(str.strip, references.values())
                usable += [((text, b), record) for text in tried]
        for name in roles.neural if usable else ():
            scores = neural.load(name)([texts for texts, _ in usable])
            for (_, record), score in zip(usable, scores.tolist(), strict=True):
                record.neural[name] = max(score, record.neural.get(name, score))
        yield records
