"""One scored table, and everything that is worked out from it. Nothing here parses or scores."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import combinations
from typing import Any

import numpy as np
import pandas as pd

from semsim.errors import InputError
from semsim.evaluation import candidates, metrics
from semsim.evaluation.plan import OWN, Plan
from semsim.evaluation.scoring import Record
from semsim.evaluation.slices import Slice, find_slices
from semsim.evaluation.systems import HEADLINE, System
from semsim.runtime.caching import remembered
from semsim.tables import Table, numbers

_LISTS = ("kinds", "negated", "traits", "dropped", "added", "substituted")
_FREE_OF_GOLD = ("cells", "pairs", "kinds", "words", "_candidates")


@dataclass(frozen=True, eq=False)
class Duel:
    first: System
    second: System
    test: dict[str, Any]
    lead: np.ndarray
    """For each row, how much smaller the first system's loss is."""
    first_wins: list[Slice]
    second_wins: list[Slice]


@dataclass(frozen=True, eq=False)
class Audit:
    table: Table
    plan: Plan
    records: Sequence[Record]
    signature: str
    scale: Sequence[float] | None
    corrections: Mapping[int, str] = field(default_factory=dict)
    """Gold that the user has put right, by row."""
    memory: dict[object, Any] = field(default_factory=dict, init=False, repr=False)

    def corrected(self, corrections: Mapping[int, str]) -> "Audit":
        """With other corrections. What owes nothing to the gold is not worked out again."""
        other = replace(self, corrections=corrections)
        vars(other).update({name: getattr(self, name) for name in _FREE_OF_GOLD})
        return other

    @cached_property
    def cells(self) -> pd.DataFrame:
        return pd.DataFrame(
            [r.cells for r in self.table.rows()], columns=self.table.columns, dtype=object
        )

    @cached_property
    def pairs(self) -> list[pd.DataFrame]:
        """What semsim found, as a frame for each compared column."""
        blank = {"lengths": [np.nan] * 2, "overlap": np.nan, "words": [[], []]}
        blank |= {name: [] for name in _LISTS}
        frames = []
        for k in range(len(self.plan.compared)):
            frame = pd.DataFrame(
                [blank | record["pairs"][k] for record in self.records], dtype=object
            )
            a, b = np.array(frame.pop("lengths").tolist(), float).T
            frame = frame.astype({"score": float, "overlap": float})
            frames.append(frame.assign(length=(a + b) / 2, length_a=a))
        return frames

    @cached_property
    def kinds(self) -> list[candidates.Candidates]:
        return [candidates.index(frame["kinds"]) for frame in self.pairs]

    @cached_property
    def systems(self) -> dict[str, System]:
        plan, own = self.plan, self.pairs[0]
        if not plan.gold:
            if self.scale is None:
                raise InputError("Generated text is audited by scores. Choose a model that scores.")
            return {
                name: System.of_texts(name, self.pairs[k]["score"].to_numpy(), self.scale[1], k)
                for k, name in enumerate(plan.systems)
            }
        faulty = [bool(row.fault) for row in self.table.rows()]
        cells = {
            n: self.cells[n].mask(np.array(faulty), "").tolist() for n in [plan.gold, *plan.systems]
        }
        gold = [self.corrections.get(row, cell) for row, cell in enumerate(cells.pop(plan.gold))]
        if not numbers.is_numeric(gold):
            if self.scale is None:
                cells[OWN] = [label or "" for label in own["label"]]
            if not cells:
                raise InputError(
                    "The gold holds labels. Name a column of predicted labels with --system, "
                    "or a model that gives labels with --model."
                )
            labels = numbers.parse_labels(gold)
            return {
                n: System.of_labels(n, numbers.parse_labels(c), labels) for n, c in cells.items()
            }
        scores = {name: numbers.parse_scores(column, name) for name, column in cells.items()}
        scores |= {
            n: np.array([r["neural"].get(n) for r in self.records], float) for n in plan.neural
        }
        if self.scale is not None:
            scores[OWN] = own["score"].to_numpy()
        elif not scores:
            raise InputError("The gold holds scores, and the model gives labels. Choose another.")
        truth = numbers.parse_scores(gold, plan.gold)
        return {name: System.of_scores(name, values, truth) for name, values in scores.items()}

    @property
    def audited(self) -> list[System]:
        """The user's systems, or semsim where there is no other."""
        systems = list(self.systems.values())
        return [system for system in systems if system.name != OWN or not self.plan.gold] or systems

    @property
    def headline(self) -> str:
        return HEADLINE[self.audited[0].kind]

    @cached_property
    def metrics(self) -> dict[str, dict[str, Any]]:
        found = {name: system.measure() for name, system in self.systems.items()}
        for name, system in self.systems.items():
            if self.plan.by:
                found[name] |= system.measure_by(self.cells[self.plan.by].to_numpy(str))
            if system.kind == "texts":
                found[name]["differences"] = {k: len(r) for k, r in self.kinds[system.pair].items()}
        return found

    @cached_property
    def own_columns(self) -> list[str]:
        plan = self.plan
        return [
            c for c in self.table.columns if c not in (plan.a, plan.b, plan.gold, *plan.systems)
        ]

    @cached_property
    def _candidates(self) -> candidates.Candidates:
        of_texts = candidates.of_pairs if self.plan.gold else candidates.of_references
        return candidates.of_columns(self.cells[self.own_columns]) | of_texts(self.pairs[0])

    @cached_property
    def slices(self) -> dict[str, list[Slice]]:
        return {name: find_slices(s.loss, self._candidates) for name, s in self.systems.items()}

    @remembered
    def duel(self, first: str, second: str) -> Duel:
        one, two = self.systems[first], self.systems[second]
        rows, lead = np.flatnonzero(one.known & two.known), two.loss - one.loss
        test = metrics.paired(one.headline(rows), two.headline(rows), len(rows))
        ahead = (find_slices(sign * lead, self._candidates) for sign in (1, -1))
        wins = ([found for found in listed if found.interval[0] > 0] for listed in ahead)
        return Duel(one, two, test, lead, *wins)

    @property
    def duels(self) -> list[Duel]:
        """Each two of the user's first four systems; a lone one meets semsim."""
        names = [s.name for s in self.audited] if len(self.audited) > 1 else list(self.systems)
        return [self.duel(*two) for two in combinations(names[:4], 2)]

    @cached_property
    def words(self) -> list[dict[str, candidates.Candidates]]:
        """For each compared column, the words most often dropped, added and substituted."""
        return [
            {what: dict(list(candidates.index(frame[what]).items())[:12]) for what in _LISTS[3:]}
            for frame in self.pairs
        ]

    @cached_property
    def warnings(self) -> dict[str, np.ndarray]:
        """Each warning with the rows that it is about."""
        total, found = len(self.records), {}

        def warn(flags: Any, what: str) -> None:
            if len(rows := np.flatnonzero(flags)):
                found[f"{len(rows):,} of {total:,} rows {what}."] = rows

        for column, frame in zip(self.plan.compared, self.pairs, strict=True):
            where = f"of {column} " * (len(self.pairs) > 1)
            warn(frame["note"] != "", f"{where}could not be scored; each keeps its reason")
            warn(frame["is_foreign"], f"{where}may not be English")
            warn(
                frame["trained_on"],
                f"{where}were in the training data of semsim's model, which flatters it",
            )
        for system in self.systems.values() if self.plan.gold else ():
            lacking = ~system.known & (self.pairs[0]["note"] == "")
            warn(lacking, f"lack gold or a value of {system.name}, and are left out of its metrics")
        return found
