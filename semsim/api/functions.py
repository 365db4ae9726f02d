"""The public functions that take a table: `score`, `evaluate` and `train`."""

import os
import warnings
from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeGuard

import pandas as pd

from semsim.api.evaluation import Evaluation
from semsim.api.examples import read_examples
from semsim.api.pairs import load_model
from semsim.errors import SemsimWarning
from semsim.pipeline.scoring.models import Model, ModelChoice, routing, training
from semsim.pipeline.scoring.models.recipes import find_recipe
from semsim.workflows import batch, tables
from semsim.workflows.evaluation.audit import audit_class
from semsim.workflows.evaluation.gates import Gates, Limit, parse_share
from semsim.workflows.evaluation.records import Record
from semsim.workflows.evaluation.scoring import score_rows
from semsim.workflows.tables.records import to_frame
from semsim.workflows.tables.roles import log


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
    fast: bool | None = None,
    header: bool | None = None,
    sheet: str | None = None,
    encoding: str | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
) -> pd.DataFrame:
    """Score every pair of a table. Return its columns, followed by semsim's.

    `semsim_score` is the score, and `semsim_note` says why a row has none, or that it declines.
    If a language other than English is detected, `semsim_language` has each row's.

    Args:
        data: A file's path, a data frame, or a list of pairs or dictionaries.
        model, language, fast (default None): As for `load_model`.
        a, b (default None): The columns of the texts; by default they are inferred. Of several
            references in `a` the best one counts, and `semsim_reference` names it.
        question (default None): The column of questions, for a model that reads them.
        features (default None): "model" or "all" adds a column for each of those features.
        differences (default True): Add `semsim_differences`, the kinds of serious difference,
            and `semsim_passed`, which is true where there is none.
        details (default False): Add `semsim_severity`, `semsim_explanation`,
            `semsim_confidence` and `semsim_details`.
        header, sheet, encoding (default None): Whether the file has a header row, the name of its
            worksheet, and its text encoding. By default each is inferred.
        jobs (default None): The number of worker processes; by default up to one for each core.
        scheduler (default None): The address of a Dask cluster to run on instead.

    >>> score([("It runs.", "It does not run.")]).semsim_differences[0]
    'negation'
    """
    request = tables.Request("score", _names(a), _name(b), question=_name(question))
    loaded = load_model(model, language=language, fast=fast)
    table = _read(data, header, sheet, encoding, request)
    work = batch.Work(loaded, "score", batch.feature_names(loaded, features), differences, details)
    scoring = batch.TableScoring(work, table, tables.resolve(table, request, loaded))
    added_rows = [cells for _, cells in scoring.rows(batch.Execution(jobs, scheduler))]
    for warning in scoring.summary.warnings():
        warnings.warn(warning, SemsimWarning, stacklevel=2)
    if languages := routing.summary_of(scoring.summary.languages):
        log.info("%s", languages)

    given = data if isinstance(data, pd.DataFrame) else to_frame(table)
    width = len(table.given_columns)
    added = pd.DataFrame(added_rows, index=given.index, columns=scoring.columns[width:])
    added = added.astype(dict.fromkeys(["semsim_score", *work.measures], float))
    old_and_new_names = zip(table.given_columns, scoring.columns[:width], strict=True)
    renamed = {old: new for old, new in old_and_new_names if old != new}
    return pd.concat([given.rename(columns=renamed), added], axis=1)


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
    join: str | None = None,
    language: str | None = None,
    fast: bool | None = None,
    header: bool | None = None,
    sheet: str | None = None,
    encoding: str | None = None,
    question: str | None = None,
    baseline: str | None = None,
    fail_on: str | Sequence[str] = (),
    fail_under: float | None = None,
    margin: float | None = None,
    allow_unchecked: float | str = 0,
    random_sample: bool = True,
    jobs: int | None = None,
    scheduler: str | None = None,
    progress: Callable[[float], None] = lambda share: None,
) -> Evaluation:
    """Run an error analysis of generated text, or of a similarity model's predictions.

    Args:
        data: A file's path, a data frame, a list of tuples or dictionaries, or two paths to `join`.
        model, language, fast (default None): As for `load_model`.
        a, b, question, header, sheet, encoding, jobs, scheduler (default None): As for `score`.
        gold (default None): The column of gold scores or labels. For generated text, columns of
            human judgements, each named after its system or else in the systems' order.
        systems (default ()): Columns of generated text to compare with the references `a`, or of
            scores or labels to compare with `gold`.
        neural (default ()): Hugging Face models to evaluate too. They need the `neural` extra.
        by (default None): A column whose values group the metrics.
        join (default None): The column that matches the rows of two files. Two files with the same
            columns are two runs: each is a system, named after its file, with its own sources.
        baseline (default None): Fail unless each system is shown to be about as good as this one.
        margin (default None): How far below the baseline that may be. By default it is 0.25 points
            of the mean score, or 0.05 of r or accuracy.
        fail_on (default ()): Fail if too many rows are wrong, or have a kind or severity of
            difference, as in "failed:5%", "number" (any row) or "critical:2%".
        allow_unchecked (default 0): The share of rows that may go unchecked before a gate fails.
        random_sample (default True): Whether the rows with human judgements were drawn at random.
            Only then do they give a corrected failure rate.
        fail_under (default None): Fail if a mean score, Pearson's r or accuracy is below this.
        progress (default no-op): A function that is called with the fraction done.

    >>> evaluate([("It runs.", "It does not run.")], fail_under=4.5).passed
    False
    """
    limits = [Limit.parse(limit) for limit in _names(fail_on)]
    gates = Gates(fail_under, limits, parse_share(allow_unchecked, ""), margin)
    request = tables.Request(
        "audit",
        a=_names(a),
        b=_name(b),
        gold=_names(gold),
        systems=_names(systems),
        neural=_names(neural),
        by=_name(by),
        question=_name(question),
        baseline=_name(baseline),
        limits_differences=bool(limits),
        is_sample_random=random_sample,
        least=fail_under,
    )
    loaded = load_model(model, language=language, fast=fast)
    gates.check_model(loaded)
    table = _read(data, header, sheet, encoding, request, _name(join))
    roles = tables.resolve(table, request, loaded)

    records: list[Record] = []
    for chunk in score_rows(loaded, table, roles, batch.Execution(jobs, scheduler)):
        records += chunk
        progress(len(records) / table.size)
    make_audit = audit_class(roles)
    audit = make_audit(table, list(table.rows()), roles, records, loaded.signature, loaded.scale)
    return Evaluation(audit, loaded, gates)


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
    fast: bool | None = None,
    header: bool | None = None,
    sheet: str | None = None,
    encoding: str | None = None,
    progress: Callable[[float], None] = lambda share: None,
) -> Model:
    """Train a model on gold scores or labels. Its `card` holds the cross-validated results.

    Args:
        data: A file's path, a data frame or a list of (text_a, text_b, gold), with at least 20
            distinct pairs.
        recipe (default None): The features and the learner, such as "ukp". By default it is
            "contextual", or "multilingual" for languages other than English.
        measures (default None): Measures and families to use instead of the recipe's features.
        a, b, gold (default None): The columns of the texts and the gold; by default inferred.
        scale (default None): The lowest and the highest score; by default the range of the gold.
        labels (default False): Treat numeric gold as class labels.
        resources (default None): Your own files by role, as in {"lemma-vectors": "glove.txt"}.
        translators (default ()): The back-translators of "ukp-run2", such as "apertium:eng-spa".
        language, fast, header, sheet, encoding (default None): As for `score`.
        progress (default no-op): A function that is called with the fraction done.

    >>> rows = [(f"{n} dogs bark.", f"{n} dogs {verb}.", gold)
    ...         for n in range(2, 12) for verb, gold in [("bark", 5), ("sleep", 1)]]
    >>> train(rows, measures="lemma_overlap").scale
    (1.0, 5.0)
    """
    if isinstance(measures, str):
        measures = measures.replace(",", " ").split()
    chosen_recipe = find_recipe(recipe, measures, language, fast)
    request = tables.Request("train", _names(a), _name(b), _names(gold))
    table = _read(data, header, sheet, encoding, request)
    roles = tables.resolve(table, request)
    examples = read_examples(table, roles, labels, chosen_recipe.pipeline)
    if examples.left_out:
        row, fault = next(iter(examples.left_out.items()))
        count = len(examples.left_out)
        message = f"Left out {count} of {examples.rows} rows. The first is row {row}: {fault}"
        warnings.warn(message, SemsimWarning, stacklevel=2)
    return training.train(
        chosen_recipe,
        examples.texts,
        examples.gold,
        scale=None if scale is None else (scale[0], scale[1]),
        resources=resources,
        translators=_names(translators),
        progress=progress,
    )


def _read(
    data: tables.Source,
    header: bool | None,
    sheet: str | None,
    encoding: str | None,
    request: tables.Request,
    join: str | None = None,
) -> tables.Table:
    """Return the data as a table, and report how it was read."""
    named = [
        request.a,
        request.b,
        request.gold,
        request.systems,
        request.question,
        request.by,
        request.baseline,
    ]
    first = data
    second = None
    audited = None
    if request.job == "audit":
        outputs = [*request.systems, request.b] if request.b else list(request.systems)
        audited = tables.Named(request.a, outputs)
        if _are_two_files(data, join):
            first, second = data
    table = tables.read_table(
        first,
        second,
        header,
        sheet=sheet,
        encoding=encoding,
        named=named,
        join=join,
        audited=audited,
    )
    if not isinstance(data, tables.Table):  # whoever read it has said so
        log.info("%s", table.summary)
        for note in table.notes:
            warnings.warn(note, SemsimWarning, stacklevel=3)
    return table


def _are_two_files(data: object, join: str | None) -> TypeGuard[Sequence[str]]:
    """Return whether the data is two paths. Without `join`, two strings may be a pair of texts."""
    if not isinstance(data, list | tuple) or len(data) != 2:
        return False
    path_types = (os.PathLike, str) if join else (os.PathLike,)
    return all(isinstance(path, path_types) for path in data)


def _name(given: object) -> str | None:
    """Return a column's name as a string, since a data frame's may be a number."""
    return None if given is None else str(given)


def _names(given: Any) -> list[str]:
    """Return none, one or several names as a list of strings."""
    if pd.api.types.is_list_like(given):
        return list(map(str, given))
    return [] if given in (None, "") else [str(given)]
