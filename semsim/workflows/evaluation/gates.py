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
from semsim.workflows.evaluation.findings import Finding
from semsim.workflows.evaluation.metrics import TITLES
from semsim.workflows.evaluation.profiles import FAILED, paired_p
from semsim.workflows.evaluation.rows import worst_first
from semsim.workflows.evaluation.significance import FEWEST_ROWS, SIGNIFICANCE, lead
from semsim.workflows.evaluation.systems import System, TextSystem, as_text
from semsim.workflows.tables.numbers import parse_number

_ROWS_TOLD, _CHARACTERS_TOLD = 5, 300


class Limit(NamedTuple):
    """The greatest share of rows that may fail, or have a kind of difference or a severity."""

    what: str
    share: float

    @classmethod
    def parse(cls, text: str) -> "Limit":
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
        graded, none = audit.graded[system.name], np.zeros(0, int)
        if self.what == FAILED:
            return graded[FAILED]
        if self.what in KINDS:
            found = [audit.kinds[system.pair].get(self.what, none)]
        else:
            as_bad = SEVERITIES[: SEVERITIES.index(self.what) + 1]
            found = [graded.get(severity, none) for severity in as_bad]
        return np.unique(np.concatenate([audit.void_rows(system), *found]))


def parse_share(given: object, example: str) -> float:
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
    """A named baseline is one more gate. It need not pass the others."""

    least: float | None = None
    limits: Sequence[Limit] = ()
    allowed_unchecked: float = 0.0
    margin: float | None = None
    """How far behind the baseline a system may be."""

    def __post_init__(self) -> None:
        if self.margin is not None and not 0 < self.margin < math.inf:
            raise InputError("Give `margin=` a number above 0, such as 0.25.")

    def check_model(self, model: Model) -> None:
        """A limit on what the model cannot see would always be kept."""
        kinds = model.pipeline.kinds
        for blind in (own.what for own in self.limits if own.what in set(KINDS) - set(kinds)):
            raise InputError(
                f'The model {model.name} does not look for the kind "{blind}" here. Choose another '
                f'with `model=`, or give `fail_on="{FAILED}"` or one of: {", ".join(kinds)}.'
            )

    def failures(self, audit: Audit) -> Iterator[Finding]:
        """Each with its rows, the worst first."""
        baseline = audit.systems.get(audit.roles.baseline or "")
        for system in _gated(audit):
            if self.least is not None and is_under(audit, system, self.least):
                found = audit.metrics[system.name].pooled[system.headline].text()
                text = f"{system.name} is under {self.least:g}. Its {TITLES[system.headline]} is "
                rows = system.worst_first[: system.known.sum()]
                yield Finding(f"{text}{'undefined' if found == '–' else found}.", system.name, rows)
            for limit in self.limits:
                assert isinstance(audit, ReferenceAudit)
                yield from _over(limit, audit, system)
            if baseline:
                yield from _behind(baseline, audit, system, self.margin or system.unit / 4)
            if baseline or self.limits or self.least is not None:
                yield from _unchecked(audit, system, baseline, self.allowed_unchecked)

    def advice(self, audit: Audit) -> list[str]:
        wrong = [
            own for own in audit.tallies if len(own.rows) and own.system != audit.roles.baseline
        ]
        if self.least is None or self.limits or not wrong:
            return []
        return [
            "A mean score hides wrong outputs, since a long text with one false fact scores high. "
            f'Gate on their share instead, as in `fail_on="{FAILED}:5%"`'
        ]


def _gated(audit: Audit) -> list[System]:
    return [system for system in audit.audited if system.name != audit.roles.baseline]


def is_under(audit: Audit, system: System, least: float) -> bool:
    """Or undefined."""
    return not audit.metrics[system.name].pooled[system.headline].value >= least


def _over(limit: Limit, audit: ReferenceAudit, system: System) -> Iterator[Finding]:
    rows, size = limit.rows(audit, system), int(system.known.sum())
    if not size:
        yield Finding(f"{system.name} has no row that can be checked.", system.name, rows)
    elif len(rows) > limit.share * size + 1e-9:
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
    flags, size = ~system.known & ~audit.is_padding, int((~audit.is_padding).sum())
    declined = int((flags & ~audit.unchecked(system)).sum())
    if baseline:
        flags = flags | audit.unchecked(baseline)
    count = int(flags.sum())
    if count > allowed * size + 1e-9:
        cause = f", and declines to answer in {declined:,} of them" if declined else ""
        text = (
            f"{system.name} went unchecked on {count:,} of {size:,} rows "
            f"({100 * count / size:.3g}%){cause}. The limit is {100 * allowed:g}%. "
            "Mend those rows, or allow a share of them with `allow_unchecked=`"
        )
        yield Finding(text, system.name, np.flatnonzero(flags))


def _behind(baseline: System, audit: Audit, system: System, margin: float) -> Iterator[Finding]:
    """A test of non-inferiority: the whole interval of the loss must lie within the margin."""
    test, leads = audit.paired_test(baseline.name, system.name), lead(baseline, system)
    rows = np.argsort(-leads, kind="stable")[: (leads > 0).sum()]
    metric, (loss, _, most) = TITLES[test.metric], test.difference
    figures = f"its {metric} is lower by {test.difference.text()}, and the margin is {margin:g}"
    against = f"the baseline {baseline.name}"
    if test.p is None:
        text = f"cannot be set against {against}: {metric} is undefined on {test.n:,} shared rows"
    elif test.n < FEWEST_ROWS:
        text = f"shares too few rows with {against} to tell: {test.n}, where it takes {FEWEST_ROWS}"
    elif most > margin and test.winner == baseline.name:
        text = f"is worse than {against}: {figures}"
    elif most > margin:
        remedy = ". More rows may settle it" * (loss < margin)
        text = f"is not shown to be as good as {against}: {figures}{remedy}"
    elif isinstance(system, TextSystem) and isinstance(baseline, TextSystem):
        yield from _more_often_wrong(baseline, system, margin / (system.top - system.bottom))
        return
    else:
        return
    yield Finding(f"{system.name} {text}.", system.name, rows)


def _more_often_wrong(baseline: TextSystem, system: TextSystem, margin: float) -> Iterator[Finding]:
    """One false fact in each long text would stay within the margin of the mean score."""
    shared = system.known & baseline.known
    own, before = (np.flatnonzero(one.failed & shared) for one in (system, baseline))
    if len(own) - len(before) > margin * shared.sum() and paired_p(own, before) < SIGNIFICANCE:
        text = (
            f"{system.name} is worse than the baseline {baseline.name}: it is wrong in "
            f"{len(own):,} of {shared.sum():,} rows, against {len(before):,}."
        )
        yield Finding(text, system.name, worst_first(system, np.setdiff1d(own, before)))


def failure_report(audit: Audit, failure: Finding) -> str:
    """The failure, and its worst rows with their texts and differences."""
    system, lines = audit.systems[failure.system], [failure.text]
    baseline = audit.systems.get(audit.roles.baseline or "")
    for row in failure.rows[:_ROWS_TOLD].tolist():
        texts, result = audit.texts(row, system.pair), audit.records[row].pairs[system.pair].result
        figures = [f"{name.lower()} {as_text(own[row])}" for name, own in system.shown.items()]
        figures += [f"{baseline.name} {baseline.said(row)}"] if baseline else []
        lines.append(f"  Row {row + 1}: {', '.join(figures)}")
        named = {texts.reference: texts.a, audit.roles.compared[system.pair]: texts.b}
        lines += [f"    {name}: {_one_line(text)}" for name, text in named.items()]
        found = [f"{own['severity']} {own['kind']}: {own['text']}" for own in result.details]
        lines += [f"    - {_one_line(text)}" for text in [result.note, *found[:_ROWS_TOLD]] if text]
    if len(failure.rows) > _ROWS_TOLD:
        lines.append(f"  These are the worst {_ROWS_TOLD} of {len(failure.rows):,} rows.")
    return "\n".join(lines)


def _one_line(text: str) -> str:
    line = " ".join(text.split())
    return line if len(line) <= _CHARACTERS_TOLD else f"{line[:_CHARACTERS_TOLD]}…"
