"""The audit of scores or labels against gold."""

from collections.abc import Iterator, Sequence

import numpy as np
import pandas as pd

from semsim.errors import InputError
from semsim.evaluation import candidates
from semsim.evaluation.audit.base import Audit
from semsim.evaluation.findings import Finding, weaknesses
from semsim.evaluation.plan import OWN
from semsim.evaluation.systems import LabelSystem, ScoreSystem, System
from semsim.tables.numbers import is_numeric, parse_labels, parse_scores


class GoldAudit(Audit):
    def _make_systems(self) -> Sequence[System]:
        assert self.plan.gold
        is_faulty = np.array([bool(row.fault) for row in self.table.rows()])
        given = self.cells[self.plan.gold].mask(is_faulty, "")
        gold = [self.corrections.get(row, cell) for row, cell in enumerate(given)]
        said = {name: self.cells[name].mask(is_faulty, "").tolist() for name in self.plan.systems}
        return self._of_scores(said, gold) if is_numeric(gold) else self._of_labels(said, gold)

    def _of_scores(self, said: dict[str, list[str]], gold: list[str]) -> list[System]:
        scores = {name: parse_scores(cells, name) for name, cells in said.items()}
        for name in self.plan.neural:
            scores[name] = np.array([record.neural.get(name) for record in self.records], float)
        if self.scale is not None:
            scores[OWN] = self.pairs[0]["score"].to_numpy()
        if not scores:
            raise InputError("The gold holds scores, and the model gives labels. Choose another.")
        truth = parse_scores(gold, str(self.plan.gold))
        return [ScoreSystem(name, values, truth) for name, values in scores.items()]

    def _of_labels(self, said: dict[str, list[str]], gold: list[str]) -> list[System]:
        if self.scale is None:
            said[OWN] = [label or "" for label in self.pairs[0]["label"]]
        if not said:
            raise InputError(
                "The gold holds labels. Name a column of predicted labels with `systems=`. "
                "Or give a model that predicts labels to `model=`."
            )
        truth = parse_labels(gold)
        return [LabelSystem(name, parse_labels(cells), truth) for name, cells in said.items()]

    @property
    def audited(self) -> list[System]:
        """The user's systems, or semsim where there is no other."""
        return [system for system in super().audited if system.name != OWN] or super().audited

    def exported(self) -> dict[str, np.ndarray]:
        neural = {name: self.systems[name].values for name in self.plan.neural}
        return neural | {f"{name}_error": system.loss for name, system in self.systems.items()}

    def _text_candidates(self) -> candidates.Candidates:
        return candidates.of_pairs(self.pairs[0])

    def _system_findings(self) -> Iterator[Finding]:
        for system in self.audited:
            yield from weaknesses(system, self.slices[system.name])
            if not self.slices[system.name]:
                text = "has no kind of row on which it does worse than chance explains."
                yield Finding(f"{system.name} {text}", system.name, np.flatnonzero(system.known))

    def _doubts(self) -> Iterator[tuple[str, pd.Series]]:
        yield from super()._doubts()
        for name, system in self.systems.items():
            lacking = ~system.known & (self.pairs[0]["note"] == "")
            yield f"lack gold or a value of {name}, and are left out of its metrics", lacking
