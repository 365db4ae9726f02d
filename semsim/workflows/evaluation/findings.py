"""Sentences on what stands out, each with its rows."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from semsim.workflows.evaluation.agreement import Agreement, disagreements
from semsim.workflows.evaluation.metrics import TITLES
from semsim.workflows.evaluation.profiles import percent_range
from semsim.workflows.evaluation.significance import FEWEST_ROWS, PairedTest, lead
from semsim.workflows.evaluation.slices import Slice
from semsim.workflows.evaluation.systems import System, TextSystem
from semsim.workflows.tables.table import counted

_ROWS_NAMED = 5


@dataclass(frozen=True, eq=False)
class Finding:
    text: str
    system: str
    rows: np.ndarray
    rival: str | None = None
    """The system that is ahead on these rows."""
    label: str = ""
    """What the rows are, where the text says much more."""


def tally(system: TextSystem) -> Finding:
    rows, unsure = np.flatnonzero(system.failed), int((system.failed & system.is_unsure).sum())
    text = f"{system.name}: {len(rows):,} of {system.known.sum():,} wrong"
    remarks = {"of them unsure": unsure, "more unchecked": system.outcomes.is_unchecked.sum()}
    told = ", ".join(f"{count:,} {what}" for what, count in remarks.items() if count)
    label = f"the wrong outputs of {system.name}"
    return Finding(f"{text} ({told})." if told else f"{text}.", system.name, rows, label=label)


def weaknesses(system: System, slices: Sequence[Slice]) -> Iterator[Finding]:
    for weak in slices[:2]:
        here, elsewhere = system.describe(weak.loss.value), system.describe(weak.elsewhere)
        text = (
            f"{system.name} is weak on the {len(weak.rows):,} rows with {weak.name}: "
            f"{system.loss_title} {here}, against {elsewhere} elsewhere."
        )
        yield Finding(text, system.name, weak.rows)


def verdict(test: PairedTest, first: System, second: System) -> Finding:
    """Its system is the one that is behind, and its rows are those on which it is."""
    better, worse = first, second
    difference, low, high = test.difference
    if difference < 0:
        better, worse, low, high = second, first, -high, -low
    gap = f"{TITLES[test.metric]} differs by {abs(difference):.3f}"
    if difference and test.n < FEWEST_ROWS:
        text = f"{better.name} is ahead of {worse.name} on too few rows to tell ({test.n}): {gap}."
    else:
        claim = "{} beats {}" if test.winner else "{} and {} cannot be told apart"
        text = claim.format(better.name, worse.name)
        text += f": {gap} (95% interval {low:.3f} to {high:.3f})."
    return Finding(
        text,
        worse.name,
        np.flatnonzero(lead(better, worse) > 0),
        better.name,
        f"{worse.name} is behind {better.name}",
    )


def trust(judges: Sequence[Agreement], system: System, ratings: np.ndarray) -> Finding:
    """How the first judge, whose scores the system holds, agrees with people, and where not."""
    own, *others = judges
    if own.has_verdicts and not own.is_reversed:
        assert isinstance(system, TextSystem)
        rows = np.flatnonzero(system.known & (ratings == system.failed))
        share = percent_range(own.estimates["accuracy"])
        text = f"semsim's verdicts on {system.name} agree with {own.gold} on {own.n - len(rows):,} "
        text += f"of {own.n:,} rows: {share}."
        return Finding(text, system.name, rows, label=f"semsim and {own.gold} disagree")
    metric, rows = own.headline, disagreements(own, system.values, ratings)
    rivals = " and ".join(f"{o.estimates[metric].value:.2f} for {o.judge}" for o in others)
    text = (
        f"{own.judge} agrees with {own.gold} at {TITLES[metric]} "
        f"{own.estimates[metric].text(2)}, against {rivals}."
    )
    if own.is_reversed:
        text += " The column seems to count errors, so lower is better here."
        return Finding(text, system.name, np.flatnonzero(~np.isnan(system.values + ratings)))
    if own.threshold is not None:
        text += f" With a score of {own.rule} as a yes, they differ on {counted(len(rows), 'row')}."
    else:
        text += f" They are far apart on {counted(len(rows), 'row')}."
    return Finding(text, system.name, rows, label=f"{own.judge} and {own.gold} disagree")


def row_numbers(rows: np.ndarray) -> str:
    """The first few, from 1."""
    listed = ", ".join(str(row + 1) for row in rows[:_ROWS_NAMED])
    more = ", …" if len(rows) > _ROWS_NAMED else ""
    return f"{'rows' if len(rows) > 1 else 'row'} {listed}{more}"
