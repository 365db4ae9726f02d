"""Sentences on what stands out, each with its rows."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from semsim.workflows.evaluation.agreement import Agreement, disagreements
from semsim.workflows.evaluation.profiles import percent_range
from semsim.workflows.evaluation.slices import Slice
from semsim.workflows.evaluation.systems import System, TextSystem
from semsim.workflows.metrics import TITLES
from semsim.workflows.tables.table import counted

# These keep the findings short.
_ROWS_NAMED = 5
_WEAKNESSES_TOLD = 2


@dataclass(frozen=True, eq=False)
class Finding:
    """A sentence about one system, with the rows that show it."""

    text: str
    system: str
    rows: np.ndarray
    rival: str | None = None
    """The system that is ahead on these rows."""
    label: str = ""
    """What the rows are, where the text says much more."""


def tally(system: TextSystem) -> Finding:
    """Return the finding of how many of the system's outputs are wrong."""
    rows = np.flatnonzero(system.failed)
    unsure = int((system.failed & system.is_unsure).sum())
    text = f"{system.name}: {len(rows):,} of {system.known.sum():,} wrong"
    remarks = {"of them unsure": unsure, "more unchecked": system.outcomes.is_unchecked.sum()}
    told = ", ".join(f"{count:,} {what}" for what, count in remarks.items() if count)
    label = f"the wrong outputs of {system.name}"
    return Finding(f"{text} ({told})." if told else f"{text}.", system.name, rows, label=label)


def weaknesses(system: System, slices: Sequence[Slice]) -> Iterator[Finding]:
    """Yield a finding for each of the system's worst slices."""
    for weak in slices[:_WEAKNESSES_TOLD]:
        here = system.describe(weak.loss.value)
        elsewhere = system.describe(weak.elsewhere)
        text = (
            f"{system.name} is weak on the {len(weak.rows):,} rows with {weak.name}: "
            f"{system.loss_title} {here}, against {elsewhere} elsewhere."
        )
        yield Finding(text, system.name, weak.rows)


def trust(judges: Sequence[Agreement], system: System, ratings: np.ndarray) -> Finding:
    """Return how the first judge, whose scores the system holds, agrees with people.

    The finding's rows are those on which the two disagree.
    """
    first, *others = judges
    if first.has_verdicts and not first.is_reversed:
        assert isinstance(system, TextSystem)
        return _trust_in_verdicts(first, system, ratings)
    metric = first.headline
    rivals = " and ".join(
        f"{rival.estimates[metric].value:.2f} for {rival.judge}" for rival in others
    )
    text = (
        f"{first.judge} agrees with {first.gold} at {TITLES[metric]} "
        f"{first.estimates[metric].text(2)}, against {rivals}."
    )
    if first.is_reversed:
        text += " The column seems to count errors, so lower is better here."
        return Finding(text, system.name, np.flatnonzero(~np.isnan(system.values + ratings)))
    rows = disagreements(first, system.values, ratings)
    how_many = counted(len(rows), "row")
    if first.threshold is not None:
        text += f" With a score of {first.rule} as a yes, they differ on {how_many}."
    else:
        text += f" They are far apart on {how_many}."
    return Finding(text, system.name, rows, label=f"{first.judge} and {first.gold} disagree")


def _trust_in_verdicts(agreement: Agreement, system: TextSystem, ratings: np.ndarray) -> Finding:
    rows = np.flatnonzero(system.known & (ratings == system.failed))  # a rating of 1 is "right"
    text = (
        f"semsim's verdicts on {system.name} agree with {agreement.gold} on "
        f"{agreement.n - len(rows):,} of {agreement.n:,} rows: "
        f"{percent_range(agreement.estimates['accuracy'])}."
    )
    return Finding(text, system.name, rows, label=f"semsim and {agreement.gold} disagree")


def row_numbers(rows: np.ndarray) -> str:
    """Return a phrase that names the first few rows, counted from 1."""
    listed = ", ".join(str(row + 1) for row in rows[:_ROWS_NAMED])
    more = ", …" if len(rows) > _ROWS_NAMED else ""
    return f"{'rows' if len(rows) > 1 else 'row'} {listed}{more}"
