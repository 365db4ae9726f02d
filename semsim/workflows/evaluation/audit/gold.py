"""The audit of scores or labels against gold."""

from collections.abc import Iterator, Sequence

import numpy as np

from semsim.core.checks import is_blank
from semsim.errors import InputError
from semsim.runtime.caching import cached_property
from semsim.workflows.evaluation import candidates
from semsim.workflows.evaluation.agreement import Agreement, agreements
from semsim.workflows.evaluation.audit.base import Audit, Doubt
from semsim.workflows.evaluation.findings import Finding, trust, weaknesses
from semsim.workflows.evaluation.systems import LabelSystem, ScoreSystem, System, YesNoSystem
from semsim.workflows.tables import judgements
from semsim.workflows.tables.judgements import Gold
from semsim.workflows.tables.numbers import parse_scores
from semsim.workflows.tables.roles import SEMSIM


class GoldAudit(Audit):
    """Sets columns of scores or labels, and semsim's own, against people's."""

    FACTS = (*Audit.FACTS, "given", "_judged_overlaps")

    def _usable(self, pair: int) -> np.ndarray:
        return np.array([not is_blank(text) for text in self.cells[self.roles.b].tolist()])

    @cached_property
    def given(self) -> tuple[Gold, dict[str, np.ndarray]]:
        """Return the file's gold, and what each system said: all as numbers, or all as labels."""
        assert self.roles.gold
        gold = self._usable_cells(self.roles.gold)
        said = {name: self._usable_cells(name) for name in self.roles.systems}
        truth = judgements.as_numbers(gold, self.roles.gold)
        if truth is None:
            return self._as_labels(gold, said)
        read = {name: judgements.as_numbers(cells, name) for name, cells in said.items()}
        if any(numbers is None for numbers in read.values()) and judgements.is_binary(truth):
            return self._as_labels(gold, said)
        scores = {
            name: parse_scores(said[name], name) if numbers is None else numbers
            for name, numbers in read.items()
        }
        return Gold.of_numbers(truth, gold), self._with_own_scores(scores)

    def _with_own_scores(self, scores: dict[str, np.ndarray]) -> dict[str, np.ndarray]:
        """Return the scores with those of the neural models and of semsim."""
        for name in self.roles.neural:
            scores[name] = np.array([record.neural.get(name) for record in self.records], float)
        if self.scale is not None:
            scores[SEMSIM] = self.pairs[0]["score"].to_numpy()
        elif (said := judgements.yes_or_no(self.pairs[0]["label"].tolist())) is not None:
            scores[SEMSIM] = said
        if not scores:
            raise InputError("The gold holds scores, and the model gives labels. Choose another.")
        return scores

    def _as_labels(
        self, gold: list[str], said: dict[str, list[str]]
    ) -> tuple[Gold, dict[str, np.ndarray]]:
        if self.scale is None:
            said[SEMSIM] = self.pairs[0]["label"].tolist()
        if not said:
            raise InputError(
                "The gold holds labels. Name a column of predicted labels with `systems=`. "
                "Or give a model that predicts labels to `model=`."
            )
        truth = judgements.labels(gold)
        predicted = {}
        words = sorted(set(truth.tolist()) - {""})
        for name, cells in said.items():
            read = judgements.labels(cells).tolist()
            predicted[name] = np.array([judgements.spelt_as(label, words) for label in read], str)
        others = {label for labels in predicted.values() for label in labels.tolist()} - {
            "",
            *words,
        }
        return Gold(truth, words + sorted(others)), predicted

    @property
    def gold(self) -> Gold:
        """Return the gold before any correction."""
        return self.given[0]

    @cached_property
    def _truth(self) -> tuple[np.ndarray, list[int]]:
        """Return the corrected gold, and the rows whose corrections cannot be used."""
        usable = {row: typed for row, typed in self.corrections.items() if self.usable[row]}
        return self.gold.corrected(usable)

    def _make_systems(self) -> Sequence[System]:
        gold, said = self.given
        truth, _ = self._truth
        if gold.has_labels:
            return [LabelSystem(name, labels, truth) for name, labels in said.items()]
        if gold.words:
            no, yes = gold.words
            return [YesNoSystem(name, scores, truth, (no, yes)) for name, scores in said.items()]
        return [ScoreSystem(name, scores, truth) for name, scores in said.items()]

    @property
    def audited(self) -> list[System]:
        """Return the user's systems, or semsim where there is no other."""
        return [system for system in super().audited if system.name != SEMSIM] or super().audited

    @property
    def ratings(self) -> dict[int, np.ndarray]:
        return {0: self.gold.values} if self.scale and not self.gold.has_labels else {}

    @cached_property
    def _judged_overlaps(self) -> dict[str, np.ndarray]:
        return self.overlaps(0, self.ratings[0]) if self.ratings else {}

    @cached_property
    def agreements(self) -> list[Agreement]:
        if not self.ratings:
            return []
        judges = {SEMSIM: self.systems[SEMSIM].values} | self._judged_overlaps
        return agreements(str(self.roles.b), str(self.roles.gold), self._truth[0], judges)

    def exported(self) -> dict[str, np.ndarray]:
        neural = {name: self.systems[name].values for name in self.roles.neural}
        return neural | {f"{name}_error": system.loss for name, system in self.systems.items()}

    def _text_candidates(self) -> candidates.Candidates:
        return candidates.of_pairs(self.pairs[0])

    def _system_findings(self) -> Iterator[Finding]:
        if self.agreements and self.audited[0].name == SEMSIM:
            yield trust(self.agreements, self.systems[SEMSIM], self._truth[0])
        for system in self.audited:
            yield from weaknesses(system, self.slices[system.name])

    def _doubts(self) -> Iterator[Doubt]:
        yield from super()._doubts()
        first = self.audited[0]
        truth, refused = self._truth
        has_gold = truth != "" if self.gold.has_labels else ~np.isnan(truth)
        yield "lack gold, and are in no system's metrics", first, self.usable & ~has_gold
        for name, system in self.systems.items():
            lacking = has_gold & ~system.known
            yield f"lack a value of {name}, and are left out of its metrics", system, lacking
        is_refused = np.isin(np.arange(len(truth)), refused)
        yield "have a corrected gold that does not fit, so the file's is used", first, is_refused
