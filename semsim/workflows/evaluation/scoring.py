"""The slow part of an analysis: what semsim, and any neural model, makes of each row."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import islice, tee
from typing import NamedTuple

from semsim.pipeline.intake import as_one_source
from semsim.pipeline.scoring.models import Model, routing
from semsim.pipeline.scoring.models.model import fingerprint
from semsim.workflows import batch
from semsim.workflows.evaluation import neural
from semsim.workflows.evaluation.records import Record, ScoredPair
from semsim.workflows.tables import Roles, Table

_NEURAL_BATCH = 50  # the rows that a neural model scores at once, and that are yielded together
_REPLIES_AT_ONCE = 2  # a row with a source may take seconds, and its progress should show


class _NeuralPair(NamedTuple):
    """Two texts for the neural models, and the record that gets their scores."""

    a: str
    b: str
    record: Record


def counted_reference(references: Mapping[str, str], result: batch.Scored) -> tuple[str, str]:
    """Return the name and the text of what was read as A."""
    if result.reference is None and len(references) != 1:
        columns = dict.fromkeys(name.rpartition("[")[0] or name for name in references)
        return " + ".join(columns), as_one_source(list(references.values()))
    return list(references.items())[result.reference or 0]


def score_rows(
    model: Model, table: Table, roles: Roles, execution: batch.Execution, first: int = 0
) -> Iterator[list[Record]]:
    """Yield the records of all rows from the `first` on, a few at a time."""
    rows, ahead = tee(islice(table.rows(), first, None))
    items = batch.items_in(table, ahead, roles)
    for name in roles.neural:  # now, or their download would be timed as part of the scoring
        neural.load(name)
    total = (table.size - first) * len(roles.compared)
    results = batch.run(batch.Work(model, "profile", details=True), items, execution, total)
    scored_rows = zip(rows, batch.chunks(results, len(roles.compared)), strict=True)
    is_slow = model.task.joins_references and not roles.neural
    for chunk in batch.chunks(scored_rows, _REPLIES_AT_ONCE if is_slow else _NEURAL_BATCH):
        records = []
        for_neural: list[_NeuralPair] = []
        for row, results_of_row in chunk:
            record = Record([], {})
            for column, result in zip(roles.compared, results_of_row, strict=True):
                references = batch.named_references(table, row, roles.references_of(column))
                _, a = counted_reference(references, result)
                b = row.cells[table.columns.index(column)]
                is_scored = result.score is not None
                as_read = routing.for_languages(model, result.language)
                is_seen = is_scored and fingerprint(a, b) in as_read.trained_on
                record.pairs.append(ScoredPair(result, is_seen))
                if roles.neural and is_scored:  # then there is only one compared column
                    tried = [a] if result.reference is None else references.values()
                    for_neural += [_NeuralPair(text, b, record) for text in tried if text.strip()]
            records.append(record)
        if for_neural:
            _add_neural_scores(roles.neural, for_neural)
        yield records


def _add_neural_scores(names: Sequence[str], pairs: Sequence[_NeuralPair]) -> None:
    """Give each record each model's highest score among its references."""
    for name in names:
        scores = neural.load(name)([(pair.a, pair.b) for pair in pairs])
        for pair, score in zip(pairs, scores.tolist(), strict=True):
            pair.record.neural[name] = max(score, pair.record.neural.get(name, score))
