"""The audit of generated texts against a reference."""

from collections.abc import Iterator

import numpy as np

from semsim.errors import InputError
from semsim.runtime.caching import cached_property
from semsim.workflows.batch.work import CLAIMS_NOTHING, DECLINES, VOID
from semsim.workflows.evaluation import candidates, profiles
from semsim.workflows.evaluation.agreement import Agreement, agreements
from semsim.workflows.evaluation.audit.base import Audit, Doubt
from semsim.workflows.evaluation.findings import Finding, tally, trust, weaknesses
from semsim.workflows.evaluation.profiles import FAILED, UNSCORED, Graded, ProfileRow
from semsim.workflows.evaluation.systems import Outcomes, System, TextSystem
from semsim.workflows.metrics import SIGNIFICANCE
from semsim.workflows.tables import judgements
from semsim.workflows.tables.roles import SEMSIM

_FAULTS = {
    "negated a": "drops a negation",
    "negated b": "adds a negation",
    "number": "changes a number",
    "entity": "changes a name",
    "roles": "swaps roles",
    "antonym": "says the opposite of a word",
    "quantifier": "changes a quantifier",
    "modality": "changes a duty or a certainty",
    "tense": "changes a tense",
    "relation": "changes a relation",
    "omission": "leaves something out",
    "addition": "adds something",
}
_MOST_FAULTS = 4  # that the findings tell of
_MILD_FAULTS = ("omission", "addition")
_WEIGHT_OF_A_MILD_FAULT = 1 / 4  # when the faults are ranked
_NOTES_ON_THE_INPUT = "Text A|Text of the question|The question"
"""The beginnings of the notes that blame the reference or the question, and not the output."""


class ReferenceAudit(Audit):
    """Judges each column of outputs by semsim's comparison with its reference."""

    FACTS = (*Audit.FACTS, "ratings")

    def _usable(self, pair: int) -> np.ndarray:
        """Leave out the rows whose reference or question cannot be read: no system is to blame.

        A note gives only the first fault, so those of all systems with the same inputs are read.
        """
        roles = self.roles
        inputs = [(roles.references_of(name), roles.question_of(name)) for name in roles.compared]
        is_unreadable = np.zeros(len(self.rows), bool)
        for frame, its_inputs in zip(self.pairs, inputs, strict=True):
            if its_inputs == inputs[pair]:
                is_unreadable |= (
                    frame["note"].str.match(f"(?:{_NOTES_ON_THE_INPUT})").to_numpy(bool)
                )
        return ~is_unreadable

    def _is_empty(self, pair: int) -> np.ndarray:
        """Flag the empty outputs. They are wrong; others unscored are unchecked."""
        notes = self.pairs[pair]["note"].str
        return self.usable_in[pair] & notes.startswith("Text B is empty").to_numpy(bool)

    def _is_noted(self, pair: int, *notes: str) -> np.ndarray:
        return self.usable_in[pair] & self.pairs[pair]["note"].isin(notes).to_numpy(bool)

    def void_rows(self, system: System) -> np.ndarray:
        """Return the failed rows whose output is empty, declines, or is beside the point."""
        is_void = self._is_empty(system.pair) | self._is_noted(system.pair, VOID, DECLINES)
        return np.flatnonzero(is_void & self.outputs[system.name].failed)

    def _make_systems(self) -> list[System]:
        if self.scale is None:
            raise InputError("Generated text is audited by scores. Choose a model that scores.")
        systems: list[System] = []
        for pair, name in enumerate(self.roles.systems):
            outcomes = self._outcomes(pair, lowest_score=min(self.scale[0], 0))
            counts = self.overlap_counts[pair] if self.reports_overlap else None
            systems.append(TextSystem(name, outcomes, self.scale, pair, self.kinds[pair], counts))
        return systems

    def _outcomes(self, pair: int, lowest_score: float) -> Outcomes:
        frame = self.pairs[pair]
        is_empty = self._is_empty(pair)
        is_moot = self._is_noted(pair, CLAIMS_NOTHING)
        scores = np.where(is_empty, lowest_score, frame["score"])
        return Outcomes(
            scores=np.where(is_moot | ~self.usable_in[pair], np.nan, scores),
            is_wrong=is_empty | (frame["kinds"].list.len() > 0).to_numpy(bool),
            confidences=frame["confidence"].to_numpy(),
            is_declined=self._is_noted(pair, CLAIMS_NOTHING, DECLINES),
            is_unchecked=(np.isnan(scores) | ~self.usable_in[pair]) & ~self.is_padding,
        )

    @property
    def outputs(self) -> dict[str, TextSystem]:
        return {
            name: system for name, system in self.systems.items() if isinstance(system, TextSystem)
        }

    def unchecked(self, system: System) -> np.ndarray:
        return self.outputs[system.name].outcomes.is_unchecked

    @property
    def tallies(self) -> list[Finding]:
        return list(map(tally, self.outputs.values()))

    @cached_property
    def graded(self) -> dict[str, Graded]:
        """Return each system's rows by severity, and by severity and kind."""
        graded = {}
        for name, system in self.outputs.items():
            indexed = candidates.index(self.pairs[system.pair]["graded"])
            graded[name] = {grade: rows[system.known[rows]] for grade, rows in indexed.items()}
            graded[name][UNSCORED] = np.flatnonzero(self._is_empty(system.pair))
            graded[name][FAILED] = np.flatnonzero(system.failed)
        return graded

    @cached_property
    def profiles(self) -> dict[str, list[ProfileRow]]:
        counted = {name: system.known for name, system in self.systems.items()}
        return profiles.profiles(self.graded, counted, self.baseline)

    @cached_property
    def ratings(self) -> dict[int, np.ndarray]:
        ratings = {}
        for system, column in self.roles.ratings.items():
            pair = self.roles.compared.index(system)
            ratings[pair] = judgements.ratings(self._usable_cells(column, pair), column)
        return ratings

    @cached_property
    def agreements(self) -> list[Agreement]:
        measured = []
        for pair, ratings in self.ratings.items():
            name = self.roles.compared[pair]
            system = self.outputs[name]
            judges = {SEMSIM: system.values} | self.overlaps(pair, ratings)
            measured += agreements(name, self.roles.ratings[name], ratings, judges, ~system.failed)
        return measured

    def _text_candidates(self) -> candidates.Candidates:
        return candidates.of_references(self.pairs)

    def _system_findings(self) -> Iterator[Finding]:
        yield from self._gravest_faults()
        for system in self.audited:
            yield from weaknesses(system, self.slices[system.name])
        for name in self.roles.ratings:
            system = self.systems[name]
            if judges := [judge for judge in self.agreements if judge.texts == name]:
                yield trust(judges, system, self.ratings[system.pair])

    def _gravest_faults(self) -> list[Finding]:
        """Return the commonest faults. Of several systems, only those that tell them apart."""
        faults = {name: self._rows_by_fault(system) for name, system in self.systems.items()}
        gravity: dict[Finding, float] = {}
        for fault, phrase in _FAULTS.items():
            rows = {name: faults[name].get(fault, candidates.NO_ROWS) for name in faults}
            worst, *others = sorted(rows, key=lambda name: -len(rows[name]))
            count = len(rows[worst])
            if count < 2 or (others and not _stands_out(rows[worst], rows[others[-1]])):
                continue
            rest = "".join(f", {name} in {len(rows[name]):,}" for name in others)
            finding = Finding(f"{worst} {phrase} in {count:,} pairs{rest}.", worst, rows[worst])
            gravity[finding] = count * _WEIGHT_OF_A_MILD_FAULT if fault in _MILD_FAULTS else count
        return sorted(gravity, key=lambda finding: -gravity[finding])[:_MOST_FAULTS]

    def _rows_by_fault(self, system: System) -> candidates.Candidates:
        negated = candidates.index(self.pairs[system.pair]["negated"])
        return self.kinds[system.pair] | {f"negated {side}": rows for side, rows in negated.items()}

    def _doubts(self) -> Iterator[Doubt]:
        for name, system in self.systems.items():
            yield f"of {name} are empty, and count as wrong", system, self._is_empty(system.pair)
            what = f"of {name} cannot be scored, and are left out of its metrics"
            yield what, system, self.usable & self.unchecked(system)
            what = f"of {name} only decline to answer"
            yield what, system, self._is_noted(system.pair, DECLINES)
            what += ", and count neither as backed nor as failed"
            yield what, system, self._is_noted(system.pair, CLAIMS_NOTHING)
        yield from super()._doubts()


def _stands_out(more: np.ndarray, fewer: np.ndarray) -> bool:
    """Return whether one system has a fault far more often, or significantly more often."""
    return len(more) >= 3 * len(fewer) + 3 or profiles.paired_p(more, fewer) < SIGNIFICANCE
