"""From all that a user asked for to a plan: references, a question, a baseline and ratings too."""

import warnings
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from semsim import batch
from semsim.errors import InputError, SemsimWarning
from semsim.evaluation import judgements
from semsim.evaluation.plan import OWN, Plan, guess_outputs, guess_scores, make_plan, outputs_plan
from semsim.models import Model
from semsim.tables import Table, columns, find_column, names, numbers


@dataclass(frozen=True)
class Request:
    """Columns as the user spelt them."""

    a: Sequence[str] = ()
    b: str | None = None
    gold: Sequence[str] = ()
    systems: Sequence[str] = ()
    neural: Sequence[str] = ()
    by: str | None = None
    question: str | None = None
    baseline: str | None = None
    limits_differences: bool = False
    """Which only makes sense of generated text."""


def plan_for(table: Table, model: Model, asked: Request) -> Plan:
    if not table.sample:
        raise InputError(f"{table.name} has no rows. It needs one for each pair of texts.")
    asked = _as_in(table, model, asked)
    baseline = [name for name in table.columns if name == asked.baseline]
    named = [*(name for name in baseline if name not in asked.systems), *asked.systems]
    a, gold = next(iter(asked.a), None), next(iter(asked.gold), None)
    texts = columns.guess_texts(table, a, asked.b)
    golds = asked.gold or columns.gold_candidates(table, [*texts, *named])
    if named:
        is_of_texts = _holds_outputs(table, named, golds, asked)
    else:
        is_of_texts = not golds or asked.limits_differences
    if is_of_texts and not asked.neural:
        plan = _of_texts(table, asked, named, golds)
    else:
        if baseline and not asked.systems and not asked.neural and golds:
            named = list(dict.fromkeys([*named, *guess_scores(table, golds[0])]))
        plan = make_plan(table, a, asked.b, gold, named, asked.neural, asked.by)
    plan = replace(
        plan, more_references=asked.a[1:], question=asked.question, baseline=asked.baseline
    )
    _check(plan, asked)
    return plan


def _as_in(table: Table, model: Model, asked: Request) -> Request:
    """With the table's own spelling of each column."""

    def found(given: Sequence[str], keyword: str) -> list[str]:
        return [find_column(table, name, keyword) for name in given]

    is_own = asked.baseline == OWN
    source = columns.source_column(table) if model.joins_references else None
    return replace(
        asked,
        a=list(dict.fromkeys(found(asked.a, "a"))) or ([source] if source else []),
        b=asked.b and find_column(table, asked.b, "b"),
        gold=found(asked.gold, "gold"),
        systems=list(dict.fromkeys(found(asked.systems, "systems"))),
        by=asked.by and find_column(table, asked.by, "by"),
        question=batch.question_column(table, model, asked.question),
        baseline=OWN
        if is_own
        else asked.baseline and find_column(table, asked.baseline, "baseline"),
    )


def _first_cells(table: Table, column: str) -> list[str]:
    return [row[table.columns.index(column)] for row in table.sample]


def _trusted_cells(table: Table, column: str) -> list[str]:
    place = table.columns.index(column)
    return ["" if row.fault else row.cells[place] for row in table.rows()]


def is_rating_column(table: Table, column: str) -> bool:
    return judgements.holds_ratings(_first_cells(table, column)) and not names.is_id(column)


def _holds_outputs(
    table: Table, systems: Sequence[str], golds: Sequence[str], asked: Request
) -> bool:
    """Whether the columns hold generated text, rather than scores or labels to set against gold."""
    said = [cell for name in systems for cell in _first_cells(table, name) if cell.strip()]
    if not golds or not said:  # answers may be numbers
        return bool(asked.question) or not said or not numbers.is_numeric(said)
    if judgements.holds_ratings(said):
        return False
    truth = _first_cells(table, golds[0])
    labels = set(numbers.parse_labels(truth))
    if sum(label in labels for label in numbers.parse_labels(said)) > len(said) / 4:
        return False
    is_wordy = sum(len(cell.split()) > 2 for cell in said) >= len(said) / 2
    return is_wordy or (judgements.holds_ratings(truth) and len(set(said)) > 3)


def _of_texts(table: Table, asked: Request, named: Sequence[str], golds: Sequence[str]) -> Plan:
    a, taken = next(iter(asked.a), None), [*asked.a, asked.question, *golds]
    if named and not asked.systems and not asked.b:  # a baseline alone stands against all others
        guessed = guess_outputs(table, a or columns.guess_texts(table, None, named[0])[0])
        named = [*named, *(name for name in guessed if name not in taken)]
    systems = list(dict.fromkeys([*named, *filter(None, [asked.b])]))
    plan = outputs_plan(table, a, None, systems, asked.by, taken)
    ratings = match_ratings(table, asked.gold, plan.systems)
    if asked.gold and not ratings:
        message = (
            f'Cannot tell which system "{asked.gold[0]}" judges, so it is not used. '
            "Give `gold=` once for each system, in their order."
        )
        warnings.warn(message, SemsimWarning, stacklevel=4)
    if not asked.gold and len(golds) == len(plan.systems) == 1:
        with suppress(InputError):  # nobody asked for it
            ratings = match_ratings(table, golds, plan.systems)
    for system, column in ratings.items():
        columns.log.info('People\'s judgements of "%s" are in "%s".', system, column)
    return replace(plan, ratings=ratings)


def match_ratings(table: Table, named: Sequence[str], systems: Sequence[str]) -> dict[str, str]:
    """Each system's column of people's judgements: by its name, or else in their order."""
    by_name = {}
    for column in named:
        judgements.ratings(_trusted_cells(table, column), column)  # fails before the scoring
        if owners := [name for name in systems if f"_{name}_" in f"_{column}_"]:
            by_name[max(owners, key=len)] = column
    if len(by_name) == len(named):
        return by_name
    return dict(zip(systems, named, strict=True)) if len(named) == len(systems) else {}


def _check(plan: Plan, asked: Request) -> None:
    if plan.gold and (asked.limits_differences or len(asked.gold) > 1):
        raise InputError(
            "Limits on differences, and several columns of judgements, are for generated text. "
            "Name columns of outputs, not of scores or labels, with `systems=`"
        )
    if set(plan.more_references) & set(plan.compared):
        raise InputError("The references need other columns as outputs. Name those with `systems=`")
    if plan.baseline == OWN and not plan.gold:
        raise InputError(f'"{OWN}" is a system only where there is gold. Name a column of outputs.')
    if plan.baseline and not {*plan.systems, *plan.neural} - {plan.baseline}:
        raise InputError(
            f'There is no system to set against the baseline "{plan.baseline}". '
            "Name one with `systems=`"
        )
