"""The public functions of tables."""

import os
import warnings
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import pandas as pd

from semsim import batch, tables
from semsim.api.evaluation import Evaluation
from semsim.api.examples import read_examples
from semsim.api.pairs import load_model
from semsim.errors import SemsimWarning
from semsim.evaluation.audit import audit_class
from semsim.evaluation.gates import Gates, Limit
from semsim.evaluation.records import Record
from semsim.evaluation.request import Request, plan_for
from semsim.evaluation.scoring import score_rows
from semsim.models import Model, ModelChoice, training
from semsim.models.recipes import find_recipe
from semsim.tables.columns import gold_column, log
from semsim.tables.records import to_frame


def score(
    data: tables.Source,
    model: ModelChoice = None,
    *,
    a: str | Sequence[str] | None = None,
    b: str | None = None,
    question: str | None = None,
    features: str | None = None,
    differences: bool = True,
    details: bool = False,
    language: str | None = None,
    header: bool | None = None,
    sheet: str | None = None,
    encoding: str | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
) -> pd.DataFrame:
    """Score every pair in a data frame, a list of pairs or a file.

    The result has the input's columns, then `semsim_score`, `semsim_differences`, `semsim_note`
    (why a row has no score) and, with `features` "model" or "all", a column for each feature.
    With several references (a list of columns for `a`, or lists in its cells) the best one counts,
    and `semsim_reference` names it. `details` adds `semsim_severity`, `semsim_explanation` and
    `semsim_details`. `question` is the column of questions, for the model `answer`.
    Large tables use all cores, or `jobs` of them, or the Dask cluster at the address `scheduler`.

    >>> score([("It runs.", "It does not run.")]).semsim_differences[0]
    'negation'
    """
    a, b, question = map(_as_names, (a, b, question))
    loaded = load_model(model, language=language)
    table = _read(data, header, sheet, encoding, [a, b])
    work = batch.Work(loaded, "score", batch.feature_names(loaded, features), differences, details)
    question = batch.question_column(table, loaded, question)
    references, b = batch.compared_columns(table, a, b, loaded.joins_references)
    scoring = batch.TableScoring(work, table, references, b, question)
    added = [cells for _, cells in scoring.rows(batch.Execution(jobs, scheduler))]
    for warning in scoring.tally.warnings():
        warnings.warn(warning, SemsimWarning, stacklevel=2)
    given = data
    if not isinstance(given, pd.DataFrame):
        given = to_frame(table)
    names, width = scoring.columns, len(table.columns)
    scored = pd.DataFrame(added, index=given.index, columns=names[width:])
    scored = scored.astype(dict.fromkeys(["semsim_score", *work.measures], float))
    renamed = {old: new for old, new in zip(table.columns, names, strict=False) if old != new}
    return pd.concat([given.rename(columns=renamed), scored], axis=1)


def evaluate(
    data: tables.Source,
    model: ModelChoice = None,
    *,
    a: str | Sequence[str] | None = None,
    b: str | None = None,
    gold: str | Sequence[str] | None = None,
    systems: str | Sequence[str] = (),
    neural: str | Sequence[str] = (),
    by: str | None = None,
    language: str | None = None,
    header: bool | None = None,
    sheet: str | None = None,
    encoding: str | None = None,
    question: str | None = None,
    baseline: str | None = None,
    fail_on: str | Sequence[str] = (),
    fail_under: float | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
    progress: Callable[[float], None] = lambda share: None,
) -> Evaluation:
    """Find out what is going wrong in a table of outputs.

    `systems` are columns of scores or labels to set against `gold`, and `neural` names models to
    score too. Or they are columns of generated text to set against the references `a`; then `gold`
    may name people's ratings of each. `baseline`, `fail_on` and `fail_under` are gates, whose
    outcome is the result's `passed` and `failures`.
    """
    gates = Gates(fail_under, [Limit.parse(limit) for limit in _listed(fail_on)])
    names = (a, b, gold, systems, by, question, baseline)
    a, b, gold, systems, by, question, baseline = map(_as_names, names)
    loaded = load_model(model, language=language)
    table = _read(data, header, sheet, encoding, [a, b, gold, systems])
    columns = (_listed(a), b, _listed(gold), _listed(systems), _listed(neural), by, question)
    plan = plan_for(table, loaded, Request(*columns, baseline, bool(gates.limits)))
    records: list[Record] = []
    for more in score_rows(loaded, table, plan, batch.Execution(jobs, scheduler)):
        records += more
        progress(len(records) / table.size)
    scored = (table, list(table.rows()), plan, records, loaded.signature, loaded.scale)
    return Evaluation(audit_class(plan)(*scored), loaded, gates)


def train(
    data: tables.Source,
    recipe: str | None = None,
    *,
    measures: str | Sequence[str] | None = None,
    a: str | None = None,
    b: str | None = None,
    gold: str | None = None,
    scale: Sequence[float] | None = None,
    labels: bool = False,
    resources: Mapping[str, str | os.PathLike[str]] | None = None,
    translators: Sequence[str] = (),
    language: str | None = None,
    header: bool | None = None,
    sheet: str | None = None,
    encoding: str | None = None,
    progress: Callable[[float], None] = lambda share: None,
) -> Model:
    """Fit a recipe to gold scores on any scale, or to labels.

    `data` is a file, a data frame or a list of (text_a, text_b, gold). `measures` replaces the
    recipe's features by measures and families of your choice. The model's `card` holds its
    cross-validated results, and its `save` writes it to a file.
    """
    if isinstance(measures, str):
        measures = measures.replace(",", " ").split()
    chosen = find_recipe(recipe, measures, language)
    a, b, gold = map(_as_names, (a, b, gold))
    table = _read(data, header, sheet, encoding, [a, b, gold])
    a, b = tables.text_columns(table, a, b)
    gold = gold_column(table, gold, (a, b))
    examples = read_examples(table, a, b, gold, labels, chosen.pipeline)
    if left_out := [f"row {row}: {fault}" for row, fault in examples.left_out.items()]:
        message = f"Left out {len(left_out)} of {examples.rows} rows. The first is {left_out[0]}"
        warnings.warn(message, SemsimWarning, stacklevel=2)
    return training.train(
        chosen,
        examples.texts,
        examples.gold,
        scale=None if scale is None else (scale[0], scale[1]),
        resources=resources,
        translators=_listed(translators),
        progress=progress,
    )


def _read(
    data: tables.Source,
    header: bool | None,
    sheet: str | None,
    encoding: str | None,
    named: Sequence[object],
) -> tables.Table:
    table = tables.read_table(data, None, header, sheet=sheet, encoding=encoding, named=named)
    if table is not data:  # whoever read it has said so
        log.info("%s", table.summary)
        for note in table.notes:
            warnings.warn(note, SemsimWarning, stacklevel=3)
    return table


def _as_names(given: Any) -> Any:
    """A data frame's columns may be named by numbers."""
    if given is None:
        return None
    return list(map(str, given)) if pd.api.types.is_list_like(given) else str(given)


def _listed(names: str | Sequence[str] | None) -> Sequence[str]:
    return [names] if isinstance(names, str) else names or ()
