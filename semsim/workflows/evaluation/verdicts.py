"""What people said of the outputs: in the file, in the random sample, and in the list of rows."""

from collections.abc import Iterator

import numpy as np

from semsim.workflows.evaluation import agreement
from semsim.workflows.evaluation.agreement import Agreement
from semsim.workflows.evaluation.audit import Audit, ReferenceAudit
from semsim.workflows.evaluation.marks import Marks, Sample
from semsim.workflows.tables.judgements import is_binary
from semsim.workflows.tables.roles import SEMSIM

PEOPLE = "people's verdicts"
WORDS = {True: "right", False: "wrong", None: "undecided"}


def is_reversed(audit: ReferenceAudit, name: str) -> bool:
    """Return whether the file's judgements of a system seem to say yes to its wrong outputs."""
    return any(judge.texts == name and judge.is_reversed for judge in audit.agreements)


def in_the_file(audit: ReferenceAudit, name: str) -> np.ndarray:
    """Return the file's verdicts on a system: 1 for right, 0 for wrong and NaN for none."""
    ratings = audit.ratings.get(audit.outputs[name].pair)
    if ratings is None or not is_binary(ratings) or is_reversed(audit, name):
        return np.full(len(audit.records), np.nan)
    return ratings.copy()


def overlaid(verdicts: np.ndarray, name: str, later: Sample) -> np.ndarray:
    """Return a system's verdicts with the later ones in their places."""
    verdicts = verdicts.copy()
    for (row, system), is_right in later.items():
        if system == name:
            verdicts[row] = np.nan if is_right is None else is_right
    return verdicts


def current(audit: ReferenceAudit, name: str, marks: Marks) -> np.ndarray:
    """Return all verdicts on a system as they stand, whether or not their rows were random."""
    return overlaid(in_the_file(audit, name), name, marks.verdicts)


def by_row(audit: ReferenceAudit, name: str, marks: Marks) -> dict[int, bool | None]:
    """Return whether each judged output of a system is right; None where that is undecided."""
    given = in_the_file(audit, name)
    rows = np.flatnonzero(~np.isnan(given))
    of_file: dict[int, bool | None] = dict(
        zip(rows.tolist(), (given[rows] == 1).tolist(), strict=True)
    )
    return of_file | {row: said for (row, system), said in marks.verdicts.items() if system == name}


def agreements(audit: Audit, marks: Marks) -> Iterator[Agreement]:
    """Yield the audit's agreements, with the verdicts that were given on the page."""
    judged_here = {system for _, system in marks.verdicts}
    if not isinstance(audit, ReferenceAudit) or not judged_here:
        yield from audit.agreements
        return
    for name, system in audit.outputs.items():
        is_replaced = name in judged_here and not np.isnan(in_the_file(audit, name)).all()
        if not is_replaced:
            yield from (judge for judge in audit.agreements if judge.texts == name)
        if name in judged_here:
            verdicts = current(audit, name, marks)
            judges = {SEMSIM: system.values} | audit.overlaps(system.pair, verdicts)
            yield from agreement.agreements(name, PEOPLE, verdicts, judges, ~system.failed)
