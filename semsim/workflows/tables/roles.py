"""The one resolver of column roles: it checks what the user named, and guesses the rest."""

import logging
import warnings
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

from semsim.errors import InputError, SemsimWarning
from semsim.pipeline.scoring.models import Model
from semsim.pipeline.scoring.models.model import UNREAD_QUESTION
from semsim.workflows.tables import columns, judgements, names, outputs, pairing
from semsim.workflows.tables.columns import find_column, its_columns, usable
from semsim.workflows.tables.table import Table

log = logging.getLogger("semsim.workflows.tables")

SEMSIM = "semsim"
"""The name under which semsim's own scores are a system."""


@dataclass(frozen=True)
class Request:
    """What the columns are wanted for, and those that the user named, in any spelling."""

    job: Literal["score", "train", "audit", "audit scores", "audit outputs"]
    """A form chooses one of the last two. There, an optional role left empty stays empty."""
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
    takes_objects: bool = False
    """Whether A is a source, which may be JSON."""
    ratings: Mapping[str, str] = field(default_factory=dict)
    """From a form, each system's column of judgements."""
    is_sample_random: bool | None = True
    least: float | None = None
    """The lowest figure that passes, whose meaning must not rest on a guess."""

    @property
    def has_gate(self) -> bool:
        return self.limits_differences or self.least is not None or bool(self.baseline)


@dataclass(frozen=True)
class Roles:
    """With `gold`, systems are columns of scores; without, columns of text that answer to `a`."""

    a: str
    b: str | None
    gold: str | None = None
    systems: Sequence[str] = ()
    neural: Sequence[str] = ()
    by: str | None = None
    more_references: Sequence[str] = ()
    question: str | None = None
    baseline: str | None = None
    ratings: Mapping[str, str] = field(default_factory=dict)
    """For a column of outputs, the column of people's judgements of them."""
    takes_objects: bool = False
    is_sample_random: bool | None = None
    """Whether the rows that people judged were drawn at random; None if nobody has said."""
    counterparts: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    """For a system, its run's columns in place of those that `references` and `question` name."""

    def references_of(self, compared: str) -> list[str]:
        """Return the columns that a compared column is checked against."""
        swapped = self.counterparts.get(compared, {})
        return list(dict.fromkeys(swapped.get(name, name) for name in self.references))

    def question_of(self, compared: str) -> str | None:
        return self.counterparts.get(compared, {}).get(self.question or "", self.question)

    @property
    def references(self) -> list[str]:
        return [self.a, *self.more_references]

    @property
    def has_references_by_run(self) -> bool:
        """Whether some compared column has other references than the rest."""
        return any(self.references_of(name) != self.references for name in self.compared)

    @property
    def used(self) -> set[str | None]:
        """Return the columns that have a role. The others are the user's own."""
        judged = [self.gold, *self.ratings.values()]
        of_runs = [
            name
            for columns_of_run in self.counterparts.values()
            for name in columns_of_run.values()
        ]
        return {*self.references, self.b, self.question, *self.systems, *judged, *of_runs}

    @property
    def compared(self) -> list[str]:
        """Return the columns that semsim compares with `a`."""
        return [self.b] if self.b else list(self.systems)


def resolve(table: Table, asked: Request, model: Model | None = None) -> Roles:
    """Return the roles of the table's columns, or raise if one cannot be told.

    The model's task says whether A is a source, and whether a question is read.
    """
    is_audit = asked.job.startswith("audit")
    if is_audit and not table.sample:
        raise InputError(f"{table.name} has no rows. It needs one for each pair of texts.")
    asked = replace(asked, takes_objects=bool(model and model.task.joins_references))
    asked = _as_spelt_in(table, _across_runs(table, asked))
    if asked.systems and not (asked.a or asked.b) and columns.hold_sentences(table, asked.gold):
        asked = replace(asked, a=asked.gold, gold=())  # people call references gold, too
    asked = _for_task(table, asked, model)
    roles = _for_audit(table, asked) if is_audit else _for_pairs(table, asked)
    roles = replace(
        roles,
        more_references=asked.a[1:],
        by=asked.by,
        question=asked.question,
        baseline=asked.baseline,
        takes_objects=asked.takes_objects,
        is_sample_random=asked.is_sample_random,
    )
    roles = replace(roles, counterparts=_counterparts(table, roles))
    if is_audit and not roles.gold:
        _log_outputs(roles)
    return roles


def _log_outputs(roles: Roles) -> None:
    """Say what each column of outputs is checked against, and where people judged it."""
    if not roles.has_references_by_run:
        log.info('The reference is "%s", for the outputs in %s.', roles.a, _listed(roles.systems))
    for system in roles.systems:
        if roles.has_references_by_run:
            references = _listed(roles.references_of(system))
            log.info('"%s" is checked against its own %s.', system, references)
        if roles.question_of(system) != roles.question:
            log.info('The question for "%s" is in "%s".', system, roles.question_of(system))
    for system, column in roles.ratings.items():
        log.info('People\'s judgements of "%s" are in "%s".', system, column)


def _across_runs(table: Table, asked: Request) -> Request:
    """Return the request with the names that its columns have where runs stand side by side."""
    if not table.runs:
        return asked

    def in_each(name: str) -> list[str]:
        copies = [
            new
            for run in table.runs.values()
            for old, new in run.items()
            if names.plain(old) == names.plain(name)
        ]
        return [name] if name in table.columns or not copies else list(dict.fromkeys(copies))

    def in_first(name: str | None) -> str | None:
        return name and in_each(name)[0]

    systems = [*asked.systems, asked.b] if asked.b else asked.systems
    return replace(
        asked,
        a=[in_each(name)[0] for name in asked.a],
        b=None,
        systems=[new for name in systems for new in in_each(name)],
        gold=[new for name in asked.gold for new in in_each(name)],
        question=in_first(asked.question),
        by=in_first(asked.by),
    )


def _counterparts(table: Table, roles: Roles) -> dict[str, dict[str, str]]:
    """Return, for each system whose run has other sources or questions, that run's columns."""
    given = [*roles.references, roles.question] if roles.question else roles.references
    copies = {name: table.copies_of(name) for name in given}
    counterparts = {}
    for system in roles.systems:
        runs = [run for run, name in table.copies_of(system).items() if name == system]
        if len(runs) != 1:
            continue
        swapped = {name: copies[name].get(runs[0], name) for name in given}
        if changed := {old: new for old, new in swapped.items() if old != new}:
            counterparts[system] = changed
    return counterparts


def _as_spelt_in(table: Table, asked: Request) -> Request:
    """Return the request with each column named as the table spells it."""

    def one(name: str | None, keyword: str) -> str | None:
        return name and find_column(table, name, keyword)

    def several(given: Sequence[str], keyword: str, takes_objects: bool = False) -> list[str]:
        return [find_column(table, name, keyword, takes_objects) for name in given]

    return replace(
        asked,
        a=list(dict.fromkeys(several(asked.a, "a", asked.takes_objects))),
        b=one(asked.b, "b"),
        gold=several(asked.gold, "gold"),
        systems=list(dict.fromkeys(several(asked.systems, "systems"))),
        by=one(asked.by, "by"),
        question=one(asked.question, "question"),
        baseline=SEMSIM if asked.baseline == SEMSIM else one(asked.baseline, "baseline"),
    )


def _for_task(table: Table, asked: Request, model: Model | None) -> Request:
    """Return the request with the source and the question that the model's task reads."""
    if model is None:
        return asked
    if model.task.joins_references and not asked.a:
        asked = replace(asked, a=columns.guess_source(table))
    if not model.task.reads_question:
        if asked.question:
            warnings.warn(UNREAD_QUESTION.format(model.name), SemsimWarning, stacklevel=4)
        return replace(asked, question=None)
    if asked.question or asked.job in ("audit scores", "audit outputs"):
        return asked
    question = columns.guess_question(table)
    is_a_text = question in (*asked.a, asked.b, *asked.systems)
    if question and not is_a_text:
        log.info('The question is in "%s".', question)
    return replace(asked, question=None if is_a_text else question)


def _first(given: Sequence[str]) -> str | None:
    return next(iter(given), None)


def _listed(given: Sequence[str]) -> str:
    return ", ".join(f'"{name}"' for name in given)


def _for_pairs(table: Table, asked: Request) -> Roles:
    """Return the roles for scoring or training."""
    a, b = _texts(table, asked)
    if b in asked.a[1:] and not asked.b:
        raise InputError(f'"{b}" is one of the references. Name the text to score with `b=`')
    if asked.job == "score":
        return Roles(a, b)
    if asked.a[1:] or asked.gold[1:]:
        raise InputError("Training takes one column for `a=` and one for `gold=`")
    golds = asked.gold or columns.gold_candidates(table, (a, b))
    gold = _gold(table, golds) or find_column(table, "gold", "gold")
    log.info('The gold is "%s".', gold)
    return Roles(a, b, gold)


def _texts(table: Table, asked: Request) -> tuple[str, str]:
    a, b = columns.guess_texts(table, _first(asked.a), asked.b)
    if not (a and b):
        raise columns.cannot_tell_texts(table, a, b)
    log.info('Text A is "%s", and text B is "%s".', a, b)
    return usable(table, a, asked.takes_objects), usable(table, b)


def _gold(table: Table, candidates: Sequence[str], systems: Sequence[str] = ()) -> str | None:
    """Return the one candidate that can be the gold, or None, and ask if there are two."""
    if len(candidates) > 1 and systems:  # scores answer to scores, and labels to labels
        numeric = columns.numeric_columns(table)
        candidates = [name for name in candidates if (name in numeric) == (systems[0] in numeric)]
    if len(candidates) > 1:
        raise InputError(
            f'The gold could be either "{candidates[0]}" or "{candidates[1]}". Name it with `gold=`'
        )
    return usable(table, candidates[0]) if candidates else None


def _for_audit(table: Table, asked: Request) -> Roles:
    """Return the roles for an audit, which is either of generated texts or of scores."""
    named = list(asked.systems)
    if asked.baseline in table.columns and asked.baseline not in named:
        named.insert(0, asked.baseline)
    a, b = columns.guess_texts(table, _first(asked.a), asked.b)
    golds = asked.gold[:1] or columns.gold_candidates(table, [a, b, *named])
    if asked.job != "audit":
        is_of_outputs = asked.job == "audit outputs"
    elif named:
        is_of_outputs = columns.hold_outputs(table, named, _first(golds), bool(asked.question))
        if not is_of_outputs and not asked.b and columns.hold_sentences(table, named):
            # They often equal the gold, which is then a reference and no judgement.
            is_of_outputs = True
            golds = []
    elif asked.neural:
        is_of_outputs = False
    elif not golds or asked.limits_differences:
        is_of_outputs = True
    elif asked.least is not None and not asked.gold:
        is_of_outputs = _is_a_mean_score(asked.least, golds[0], b)
    else:
        is_of_outputs = False
    if is_of_outputs:
        roles = _of_outputs(table, asked, named, golds)
    else:
        roles = _of_scores(table, asked, named, golds)
    _check_audit(asked, roles)
    return roles


def _check_audit(asked: Request, roles: Roles) -> None:
    """Raise if the references or the baseline leave nothing to audit."""
    if set(asked.a[1:]) & set(roles.compared):
        raise InputError("The references need other columns as outputs. Name those with `systems=`")
    if asked.baseline == SEMSIM and not roles.gold:
        raise InputError(
            f'"{SEMSIM}" is a system only where there is gold. Name a column of outputs.'
        )
    if asked.baseline and not {*roles.systems, *roles.neural} - {asked.baseline}:
        raise InputError(
            f'There is no system to set against the baseline "{asked.baseline}". '
            "Name one with `systems=`"
        )


def _is_a_mean_score(least: float, gold: str, outputs: str | None) -> bool:
    """Return whether the limit is above 1, which no correlation or accuracy is."""
    if least <= 1 and names.plain(gold) in names.VAGUE_GOLD:
        raise InputError(
            f'Cannot tell what the limit of {least:g} is for. If "{gold}" is the gold, and it is '
            f'for the agreement with that, give `gold="{gold}"`. If it is for the mean score of '
            f'the outputs, give `systems="{outputs or "COLUMN"}"`'
        )
    return least > 1


def _of_scores(table: Table, asked: Request, systems: list[str], golds: Sequence[str]) -> Roles:
    """Return the roles for an audit of scores or labels against gold."""
    if systems and golds and not asked.systems and not asked.neural:  # a baseline alone
        systems = list(dict.fromkeys([*systems, *columns.guess_scores(table, golds[0])]))
    gold = _gold(table, golds, systems)
    if not gold or gold in systems:
        raise InputError(
            f"To audit scores, {table.name} needs gold scores. "
            f"{its_columns(table)}\nName the gold with `gold=`"
        )
    a, b = _texts(table, asked)
    scores = f", for the scores in {_listed(systems)}" if systems else ""
    log.info('The gold is "%s"%s.', gold, scores)
    if SEMSIM in systems:
        raise InputError(f'"{SEMSIM}" is the name of semsim\'s own scores. Rename that column.')
    judgements.check_scores(table, b, gold, systems, bool(asked.neural))
    if asked.limits_differences or len(asked.gold) > 1:
        raise InputError(
            "Limits on differences, and several columns of judgements, are for generated text. "
            "Name columns of outputs, not of scores or labels, with `systems=`"
        )
    return Roles(a, b, gold, systems, list(asked.neural))


def _of_outputs(table: Table, asked: Request, named: list[str], golds: Sequence[str]) -> Roles:
    """Return the roles for an audit of generated texts against a reference."""
    if asked.neural:
        raise InputError(f'Neural models give scores, and "{named[0]}" does not. Leave them out.')
    a = _first(asked.a)
    taken = [*asked.a, asked.question, asked.by, *asked.gold, *golds]
    systems = list(dict.fromkeys(filter(None, [*named, asked.b])))
    if asked.systems or asked.b:
        a = a or columns.guess_reference(table, systems)
    else:  # a baseline alone stands against all others
        if named and not a:
            a, _ = columns.guess_texts(table, None, named[0])
        a = a or columns.guess_reference(table, systems)
        guess = outputs.guess(table, a, taken + systems)
        systems += guess.systems
        if a:
            _settle_doubts(table, asked, systems, guess.doubtful)
    systems = [usable(table, name) for name in systems]
    if not a or not systems:
        raise InputError(
            f"{table.name} has no gold, so it needs a reference and outputs. "
            f'{its_columns(table)}\nName them with `a="REFERENCE"` `systems="OUTPUT"`'
        )
    return Roles(
        usable(table, a, asked.takes_objects),
        None,
        None,
        systems,
        ratings=_ratings(table, asked, systems, golds),
    )


def _settle_doubts(
    table: Table, asked: Request, systems: Sequence[str], doubtful: Sequence[str]
) -> None:
    """Ask about the columns that could be systems if a gate would pass them by, or else warn."""
    if not doubtful:
        return
    doubt = f"Cannot tell whether {_listed(doubtful)} in {table.name} holds a system's outputs"
    choice = " ".join(f'`systems="{name}"`' for name in [*systems, *doubtful])
    remedy = f"Name the columns to check, out of {choice}"
    if asked.has_gate:
        raise InputError(f"{doubt}, and a gate must not leave one out.\n{remedy}")
    warnings.warn(f"{doubt}, so it is not checked. {remedy}", SemsimWarning, stacklevel=6)


def _ratings(
    table: Table, asked: Request, systems: Sequence[str], golds: Sequence[str]
) -> dict[str, str]:
    """Return, for each system that people judged, the column of their judgements."""
    ratings = dict(asked.ratings) or pairing.match_ratings(asked.gold, systems)
    if asked.gold and not ratings:
        raise InputError(
            f'Cannot tell which system "{asked.gold[0]}" judges. Name that column after its '
            f'system, as in "{systems[0]} ok", or give `gold=` for each system, in their order.'
        )
    if asked.job == "audit" and not ratings:
        ratings = pairing.guess_ratings(table, systems)
        is_alone = len(golds) == len(systems) == 1 and golds[0] in pairing.rating_columns(table)
        if is_alone and not ratings and names.plain(golds[0]) not in names.VAGUE_GOLD:
            ratings = {systems[0]: golds[0]}
    for column in ratings.values():
        place = table.columns.index(column)
        cells = ["" if row.fault else row.cells[place] for row in table.rows()]
        judgements.ratings(cells, column)  # fails before the scoring
    return ratings
