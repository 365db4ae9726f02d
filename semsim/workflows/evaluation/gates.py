"""Checks that a release must pass, and a report of each one that it fails."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from semsim.core.difference import KINDS, SEVERITIES
from semsim.errors import InputError
from semsim.pipeline.scoring.models import Model
from semsim.workflows.evaluation.audit import Audit, ReferenceAudit
from semsim.workflows.evaluation.candidates import NO_ROWS
from semsim.workflows.evaluation.findings import Finding
from semsim.workflows.evaluation.profiles import FAILED, paired_p
from semsim.workflows.evaluation.rows import worst_first
from semsim.workflows.evaluation.significance import PairedTest, lead
from semsim.workflows.evaluation.systems import System, TextSystem, as_text
from semsim.workflows.metrics import FEWEST_ROWS, SIGNIFICANCE, TITLES
from semsim.workflows.tables.numbers import parse_number

# How much of a failure its report shows.
_ROWS_TOLD = 5
_CHARACTERS_TOLD = 300

_ROUNDING = 1e-9  # so that a count which is just at its limit passes


class Limit(NamedTuple):
    """The greatest share of rows that may fail, or have a kind of difference or a severity."""

    what: str
    share: float

    @classmethod
    def parse(cls, text: str) -> "Limit":
        """Return the limit that a text such as "critical" or "number:5%" sets."""
        what, colon, typed = (part.strip() for part in str(text).lower().partition(":"))
        if what not in (FAILED, *SEVERITIES, *KINDS):
            raise InputError(
                f'"{what}" is neither a severity nor a kind of difference. '
                f"Give `fail_on=` one of: {', '.join([FAILED, *SEVERITIES, *KINDS])}."
            )
        share = parse_share(typed, f"{what}:") if colon else 0.0
        if share == 1:
            raise InputError(f"No system can fail {what}:{typed}. For 1%, write {what}:1%.")
        return cls(what, share)

    @property
    def title(self) -> str:
        if self.what == FAILED:
            return "a wrong output"
        if self.what in KINDS:
            return f"a serious difference of the kind {self.what}"
        return f"a {self.what} difference{'' if self.what == SEVERITIES[0] else ' or a worse one'}"

    def rows(self, audit: ReferenceAudit, system: System) -> np.ndarray:
        """Return the rows that count against the limit.

        An error message has no wrong number, but it has not been shown to have the right ones. So
        an output that says nothing on its reference counts against every limit.
        """
        graded = audit.graded[system.name]
        if self.what == FAILED:
            return graded[FAILED]
        if self.what in KINDS:
            offending = [audit.kinds[system.pair].get(self.what, NO_ROWS)]
        else:
            as_bad = SEVERITIES[: SEVERITIES.index(self.what) + 1]
            offending = [graded.get(severity, NO_ROWS) for severity in as_bad]
        return np.unique(np.concatenate([audit.void_rows(system), *offending]))


def parse_share(given: object, example: str) -> float:
    """Return a share that is typed as 0.05 or as 5%. `example` goes into the message."""
    typed = str(given).strip()
    share = parse_number(typed)
    if share is not None and typed.endswith("%"):
        share /= 100
    if share is None or not 0 <= share <= 1:
        raise InputError(
            f'"{typed}" is no share of the rows. Give one from 0 to 1, '
            f"as in {example}0.05 or {example}5%."
        )
    return share


@dataclass(frozen=True)
class Gates:
    """The checks that were asked for. A named baseline is one more, and need not pass the rest."""

    least: float | None = None
    limits: Sequence[Limit] = ()
    allowed_unchecked: float = 0.0
    margin: float | None = None
    """How far behind the baseline a system may be."""

    def __post_init__(self) -> None:
        if self.margin is not None and not 0 < self.margin < math.inf:
            raise InputError("Give `margin=` a number above 0, such as 0.25.")

    def check_model(self, model: Model) -> None:
        """Raise if a limit is on a kind that the model cannot see, as it would always be kept."""
        kinds = model.pipeline.kinds
        for limit in self.limits:
            if limit.what in KINDS and limit.what not in kinds:
                raise InputError(
                    f'The model {model.name} does not look for the kind "{limit.what}" here. '
                    f'Choose another with `model=`, or give `fail_on="{FAILED}"` '
                    f"or one of: {', '.join(kinds)}."
                )

    def failures(self, audit: Audit) -> Iterator[Finding]:
        """Yield a finding for each gate that a system fails, with its worst rows first."""
        baseline = audit.systems.get(audit.roles.baseline or "")
        for system in _gated(audit):
            if self.least is not None and is_under(audit, system, self.least):
                yield _under(audit, system, self.least)
            for limit in self.limits:
                assert isinstance(audit, ReferenceAudit)
                yield from _over(limit, audit, system)
            if baseline:
                yield from _behind(baseline, audit, system, self.margin or system.unit / 4)
            if baseline or self.limits or self.least is not None:
                yield from _unchecked(audit, system, baseline, self.allowed_unchecked)

    def advice(self, audit: Audit) -> list[str]:
        """Return a warning if only the mean score is gated, although some outputs are wrong."""
        gated = [tally for tally in audit.tallies if tally.system != audit.roles.baseline]
        if self.least is None or self.limits or not any(len(tally.rows) for tally in gated):
            return []
        return [
            "A mean score hides wrong outputs, since a long text with one false fact scores high. "
            f'Gate on their share instead, as in `fail_on="{FAILED}:5%"`'
        ]


def _gated(audit: Audit) -> list[System]:
    return [system for system in audit.audited if system.name != audit.roles.baseline]


def is_under(audit: Audit, system: System, least: float) -> bool:
    """Return whether the system's headline metric is under `least`, or is undefined."""
    return not audit.metrics[system.name].pooled[system.headline].value >= least


def _under(audit: Audit, system: System, least: float) -> Finding:
    estimate = audit.metrics[system.name].pooled[system.headline]
    figure = "undefined" if np.isnan(estimate.value) else estimate.text()
    text = f"{system.name} is under {least:g}. Its {TITLES[system.headline]} is {figure}."
    return Finding(text, system.name, system.worst_first[: system.known.sum()])


def _over(limit: Limit, audit: ReferenceAudit, system: System) -> Iterator[Finding]:
    """Fail a system that has more offending rows than the limit allows, or no checked row."""
    rows = limit.rows(audit, system)
    size = int(system.known.sum())
    if not size:
        yield Finding(f"{system.name} has no row that can be checked.", system.name, rows)
    elif len(rows) > limit.share * size + _ROUNDING:
        what = limit.title
        if void := len(audit.void_rows(system)):
            what += f", or nothing to check ({void:,}),"
        text = (
            f"{system.name} has {what} in {len(rows):,} of {size:,} rows "
            f"({100 * len(rows) / size:.3g}%). The limit is {100 * limit.share:g}%."
        )
        yield Finding(text, system.name, worst_first(system, rows))


def _unchecked(
    audit: Audit, system: System, baseline: System | None, allowed: float
) -> Iterator[Finding]:
    """Fail a system that has too many rows without a verdict. A reply that declines has none.

    Against a baseline, a row also goes unchecked if the baseline's output cannot be scored.
    """
    size = int((~audit.is_padding).sum())
    flags = ~system.known & ~audit.is_padding
    declined = int((flags & ~audit.unchecked(system)).sum())
    cause = f", and declines to answer in {declined:,} of them" if declined else ""
    if baseline:
        if lacking := int((audit.unchecked(baseline) & ~flags).sum()):
            cause += (
                f"; the baseline {baseline.name} has nothing to set against {lacking:,} of them"
            )
        flags = flags | audit.unchecked(baseline)
    count = int(flags.sum())
    if count > allowed * size + _ROUNDING:
        text = (
            f"{system.name} went unchecked on {count:,} of {size:,} rows "
            f"({100 * count / size:.3g}%){cause}. The limit is {100 * allowed:g}%. "
            "Mend those rows, or allow a share of them with `allow_unchecked=`"
        )
        yield Finding(text, system.name, np.flatnonzero(flags))


def _behind(baseline: System, audit: Audit, system: System, margin: float) -> Iterator[Finding]:
    """Fail a system that is not shown to be as good as the baseline."""
    if objection := _inferiority(audit.paired_test(baseline.name, system.name), margin):
        leads = lead(baseline, system)
        rows = np.argsort(-leads, kind="stable")[: (leads > 0).sum()]
        yield Finding(f"{system.name} {objection}.", system.name, rows)
    elif isinstance(system, TextSystem) and isinstance(baseline, TextSystem):
        yield from _more_often_wrong(baseline, system, margin / system.span)


def _inferiority(test: PairedTest, margin: float) -> str:
    """Return why the test's second system fails against its first, or an empty string.

    This is a test of non-inferiority: the whole interval of the loss must lie within the margin.
    """
    metric = TITLES[test.metric]
    loss = test.difference
    against = f"the baseline {test.first}"
    if test.p is None:
        return f"cannot be set against {against}: {metric} is undefined on {test.n:,} shared rows"
    if test.n < FEWEST_ROWS:
        return f"shares too few rows with {against} to tell: {test.n}, where it takes {FEWEST_ROWS}"
    if loss.high <= margin:
        return ""
    figures = f"its {metric} is lower by {loss.text()}, and the margin is {margin:g}"
    if test.winner == test.first:
        return f"is worse than {against}: {figures}"
    remedy = ". More rows may settle it" if loss.value < margin else ""
    return f"is not shown to be as good as {against}: {figures}{remedy}"


def _more_often_wrong(baseline: TextSystem, system: TextSystem, margin: float) -> Iterator[Finding]:
    """Fail a system that is wrong in significantly more rows than the baseline.

    One false fact in each long text would stay within the margin of the mean score.
    """
    shared = system.known & baseline.known
    wrong = np.flatnonzero(system.failed & shared)
    before = np.flatnonzero(baseline.failed & shared)
    if len(wrong) - len(before) > margin * shared.sum() and paired_p(wrong, before) < SIGNIFICANCE:
        text = (
            f"{system.name} is worse than the baseline {baseline.name}: it is wrong in "
            f"{len(wrong):,} of {shared.sum():,} rows, against {len(before):,}."
        )
        yield Finding(text, system.name, worst_first(system, np.setdiff1d(wrong, before)))


def failure_report(audit: Audit, failure: Finding) -> str:
    """Return the failure's text, and its worst rows with their texts and differences."""
    lines = [failure.text]
    for row in failure.rows[:_ROWS_TOLD].tolist():
        lines += _row_report(audit, audit.systems[failure.system], row)
    if len(failure.rows) > _ROWS_TOLD:
        lines.append(f"  These are the worst {_ROWS_TOLD} of {len(failure.rows):,} rows.")
    return "\n".join(lines)


def _row_report(audit: Audit, system: System, row: int) -> list[str]:
    figures = [f"{name.lower()} {as_text(values[row])}" for name, values in system.shown.items()]
    if baseline := audit.systems.get(audit.roles.baseline or ""):
        figures.append(f"{baseline.name} {baseline.said(row)}")
    texts = audit.texts(row, system.pair)
    by_column = {texts.reference: texts.a, audit.roles.compared[system.pair]: texts.b}
    result = audit.records[row].pairs[system.pair].result
    remarks = [result.note] if result.note else []
    for difference in result.details[:_ROWS_TOLD]:
        remarks.append(f"{difference['severity']} {difference['kind']}: {difference['text']}")
    return [
        f"  Row {row + 1}: {', '.join(figures)}",
        *(f"    {name}: {_one_line(text)}" for name, text in by_column.items()),
        *(f"    - {_one_line(remark)}" for remark in remarks),
    ]


def _one_line(text: str) -> str:
    line = " ".join(text.split())
    return line if len(line) <= _CHARACTERS_TOLD else f"{line[:_CHARACTERS_TOLD]}…"
