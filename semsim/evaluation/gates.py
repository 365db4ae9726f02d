"""Checks that a release must pass, and a report of each one that it fails."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from semsim.core.difference import KINDS, SEVERITIES
from semsim.errors import InputError
from semsim.evaluation.audit import Audit, ReferenceAudit
from semsim.evaluation.findings import Finding
from semsim.evaluation.metrics import TITLES
from semsim.evaluation.profiles import UNSCORED
from semsim.evaluation.rows import worst_first
from semsim.evaluation.significance import FEWEST_ROWS, lead
from semsim.evaluation.systems import System, as_text
from semsim.tables.numbers import parse_number

_ROWS_TOLD, _CHARACTERS_TOLD = 5, 300


class Limit(NamedTuple):
    """The greatest share of rows that may have a kind of difference, or a severity."""

    what: str
    share: float

    @classmethod
    def parse(cls, text: str) -> "Limit":
        what, colon, typed = (part.strip() for part in str(text).lower().partition(":"))
        if what not in (*SEVERITIES, *KINDS):
            raise InputError(
                f'"{what}" is neither a severity nor a kind of difference. '
                f"Give `fail_on=` one of: {', '.join([*SEVERITIES, *KINDS])}."
            )
        share = parse_number(typed) if colon else 0.0
        if share is not None and typed.endswith("%"):
            share /= 100
        if share is None or not 0 <= share < 1:
            raise InputError(
                f'"{typed}" is no share of the rows. Give one from 0 to below 1, '
                f"as in {what}:0.05 or {what}:5%."
            )
        return cls(what, share)

    @property
    def title(self) -> str:
        if self.what in KINDS:
            return f"a serious difference of the kind {self.what}"
        return f"a {self.what} difference{'' if self.what == SEVERITIES[0] else ' or a worse one'}"

    def rows(self, audit: ReferenceAudit, system: System) -> np.ndarray:
        """An output that cannot be checked does not pass a check."""
        graded, none = audit.graded[system.name], np.zeros(0, int)
        if self.what in KINDS:
            return np.union1d(graded[UNSCORED], audit.kinds[system.pair].get(self.what, none))
        as_bad = [UNSCORED, *SEVERITIES[: SEVERITIES.index(self.what) + 1]]
        return np.unique(np.concatenate([graded.get(name, none) for name in as_bad]))


@dataclass(frozen=True)
class Gates:
    """A named baseline is one more gate. It need not pass the others."""

    least: float | None = None
    limits: Sequence[Limit] = ()

    def failures(self, audit: Audit) -> Iterator[Finding]:
        """Each with its rows, the worst first."""
        for system in _gated(audit):
            if self.least is not None and is_under(audit, system, self.least):
                found = audit.metrics[system.name].pooled[system.headline].text()
                text = f"{system.name} is under {self.least:g}. Its {TITLES[system.headline]} is "
                rows = system.worst_first[: system.known.sum()]
                yield Finding(f"{text}{'undefined' if found == '–' else found}.", system.name, rows)
            for limit in self.limits:
                assert isinstance(audit, ReferenceAudit)
                yield from _over(limit, audit, system)
            if audit.roles.baseline:
                yield from _behind(audit.systems[audit.roles.baseline], audit, system)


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
        unscored = len(audit.graded[system.name][UNSCORED])
        what = limit.title + (f", or no output that can be scored ({unscored:,})," * bool(unscored))
        text = (
            f"{system.name} has {what} in {len(rows):,} of {size:,} rows "
            f"({100 * len(rows) / size:.3g}%). The limit is {100 * limit.share:g}%."
        )
        yield Finding(text, system.name, worst_first(system, rows))


def _behind(baseline: System, audit: Audit, system: System) -> Iterator[Finding]:
    test = audit.paired_test(baseline.name, system.name)
    leads = lead(baseline, system)
    rows = np.argsort(-leads, kind="stable")[: (leads > 0).sum()]
    if test.p is None:
        text = (
            f"{system.name} cannot be set against the baseline {baseline.name}: "
            f"{TITLES[test.metric]} is undefined on the {test.n:,} rows that both have."
        )
        yield Finding(text, system.name, rows)
    elif test.winner == baseline.name:
        text = (
            f"{system.name} is worse than the baseline {baseline.name}: its "
            f"{TITLES[test.metric]} is lower by {test.difference.text()}, p = {test.p:.3f}."
        )
        yield Finding(text, system.name, rows)


def doubts(audit: Audit) -> list[str]:
    """Where the baseline's gate could not have failed."""
    return [
        f"{test.second} and the baseline {test.first} share {test.n} rows. "
        f"It takes {FEWEST_ROWS} to show that one is worse."
        for test in audit.paired_tests
        if audit.roles.baseline and test.n < FEWEST_ROWS
    ]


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
