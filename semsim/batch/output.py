"""The columns that scoring adds to a table, and what it reports at the end."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import zip_longest
from typing import Any

from semsim.batch.work import Scored, Work
from semsim.errors import InputError
from semsim.measures import MEASURES
from semsim.measures.statistics import STATISTICS, needs
from semsim.models import Model
from semsim.tables.table import unique_names


def feature_names(model: Model, which: str | None) -> tuple[str, ...]:
    """`all` is every measure that works with the model's statistics, translators and pipeline."""
    if which not in (None, "model", "all"):
        raise InputError(f'Features are "model" or "all", not "{which}".')
    if which != "all":
        return model.measures if which else ()
    lacking = STATISTICS.keys() - model.statistics.keys()
    lacking |= {"translator", "reader"} - needs(model.measures)
    return tuple(
        dict.fromkeys([*model.measures, *(n for n in MEASURES if not needs([n]) & lacking)])
    )


def _added(work: Work, result: Scored) -> dict[str, Any]:
    added: dict[str, Any] = {"semsim_score": result.score}
    if work.differences:
        added["semsim_differences"] = ";".join(result.kinds)
    added["semsim_note"] = result.note
    if work.model.scale is None:
        added["semsim_label"] = result.label or ""
    return added | dict(zip_longest(work.measures, result.features))


def output_columns(work: Work, inputs: Sequence[str]) -> list[str]:
    """The input's columns, then ours. An input column with one of our names is kept, renamed."""
    own = list(_added(work, Scored()))
    return unique_names([f"input_{name}" if name in own else name for name in inputs] + own)


def output_cells(work: Work, result: Scored) -> list[Any]:
    return list(_added(work, result).values())


@dataclass
class Tally:
    """What a run should tell the user when it ends."""

    rows: int = 0
    unscored: int = 0
    foreign: int = 0
    out_of_range: int = 0

    def count(self, result: Scored) -> None:
        self.rows += 1
        self.unscored += result.score is None
        self.foreign += result.is_foreign
        self.out_of_range += result.is_out_of_range

    def warnings(self) -> list[str]:
        counted = {
            "could not be scored; semsim_note says why": self.unscored,
            "may not be English, which semsim alone knows": self.foreign,
            "are longer or odder than this model can judge; use contextual": self.out_of_range,
        }
        return [f"{n:,} of {self.rows:,} rows {what}." for what, n in counted.items() if n]
