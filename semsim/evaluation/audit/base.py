"""What both audits work out from a scored table. Nothing here parses or scores."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import combinations
from typing import Self

import numpy as np
import pandas as pd
from cachetools import cachedmethod

from semsim.evaluation import candidates
from semsim.evaluation.findings import Finding, verdict
from semsim.evaluation.metrics import Measurement
from semsim.evaluation.plan import Plan
from semsim.evaluation.records import Record, pair_frame
from semsim.evaluation.slices import Duel, Slice, find_slices
from semsim.evaluation.systems import System
from semsim.runtime.caching import cached_property
from semsim.tables import Table

_FREE_OF_GOLD = ("cells", "choices", "pairs", "kinds", "words", "_candidates")


@dataclass(frozen=True, eq=False)
class Audit(ABC):
    table: Table
    plan: Plan
    records: Sequence[Record]
    signature: str
    scale: Sequence[float] | None
    corrections: Mapping[int, str] = field(default_factory=dict)
    """Gold that the user has put right, by row."""
    _duels: dict[object, Duel] = field(default_factory=dict, init=False)

    @abstractmethod
    def _make_systems(self) -> Sequence[System]: ...

    @abstractmethod
    def _text_candidates(self) -> candidates.Candidates: ...

    @abstractmethod
    def _system_findings(self) -> Iterator[Finding]: ...

    def corrected(self, corrections: Mapping[int, str]) -> Self:
        """With other corrections. What owes nothing to the gold is not worked out again."""
        other = replace(self, corrections=corrections)
        vars(other).update({name: getattr(self, name) for name in _FREE_OF_GOLD})
        return other

    @cached_property
    def cells(self) -> pd.DataFrame:
        rows = [row.cells for row in self.table.rows()]
        return pd.DataFrame(rows, columns=self.table.columns, dtype=object)

    @cached_property
    def searchable(self) -> pd.Series:
        rows = ["\n".join(row.cells).lower() for row in self.table.rows()]
        return pd.Series(rows, dtype="string[pyarrow]")

    @cached_property
    def choices(self) -> dict[str, list[str] | np.ndarray]:
        """What each of the user's own columns holds."""
        used = (self.plan.a, self.plan.b, self.plan.gold, *self.plan.systems)
        own = [name for name in self.table.columns if name not in used]
        return {name: candidates.choices(self.cells[name].tolist()) for name in own}

    @cached_property
    def pairs(self) -> list[pd.DataFrame]:
        """What semsim found, as a frame for each compared column."""
        return [pair_frame(self.records, k) for k in range(len(self.plan.compared))]

    @cached_property
    def kinds(self) -> list[candidates.Candidates]:
        return [candidates.index(frame["kinds"]) for frame in self.pairs]

    @cached_property
    def words(self) -> list[dict[str, candidates.Candidates]]:
        """For each compared column, the words most often dropped, added and substituted."""
        fates = ("dropped", "added", "substituted")
        return [{fate: candidates.index(frame[fate], 12) for fate in fates} for frame in self.pairs]

    @cached_property
    def systems(self) -> dict[str, System]:
        return {system.name: system for system in self._make_systems()}

    @property
    def audited(self) -> list[System]:
        """The systems that findings are about."""
        return list(self.systems.values())

    def exported(self) -> dict[str, np.ndarray]:
        """The columns that an export has besides semsim's own."""
        return {}

    @cached_property
    def metrics(self) -> dict[str, Measurement]:
        groups = self.cells[self.plan.by].to_numpy(str) if self.plan.by else None
        return {name: system.measure(groups) for name, system in self.systems.items()}

    @cached_property
    def _candidates(self) -> candidates.Candidates:
        return candidates.of_columns(self.cells, self.choices) | self._text_candidates()

    @cached_property
    def slices(self) -> dict[str, list[Slice]]:
        return {name: find_slices(s.loss, self._candidates) for name, s in self.systems.items()}

    @cachedmethod(lambda self: self._duels)
    def duel(self, first: str, second: str) -> Duel:
        return Duel(self.systems[first], self.systems[second], self._candidates)

    @property
    def duels(self) -> list[Duel]:
        """Each two of the user's first four systems; a lone one meets semsim."""
        names = [s.name for s in self.audited] if len(self.audited) > 1 else list(self.systems)
        return [self.duel(*two) for two in combinations(names[:4], 2)]

    @cached_property
    def findings(self) -> list[Finding]:
        found = list(self._system_findings())
        found += [verdict(duel) for duel in self.duels[:3] if duel.test.p is not None]
        first = self.audited[0]
        return found or [Finding("Nothing stands out.", first.name, np.flatnonzero(first.known))]

    @cached_property
    def warnings(self) -> dict[str, np.ndarray]:
        """Each warning with the rows that it is about."""
        found = {}
        for what, flags in self._doubts():
            if len(rows := np.flatnonzero(flags)):
                found[f"{len(rows):,} of {len(self.records):,} rows {what}."] = rows
        return found

    def _doubts(self) -> Iterator[tuple[str, pd.Series]]:
        for column, frame in zip(self.plan.compared, self.pairs, strict=True):
            where = f"of {column} " if len(self.pairs) > 1 else ""
            yield f"{where}could not be scored; each keeps its reason", frame["note"] != ""
            yield f"{where}may not be English", frame["is_foreign"]
            seen = "were in the training data of semsim's model, which flatters it"
            yield where + seen, frame["trained_on"]
