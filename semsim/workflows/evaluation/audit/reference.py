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
from semsim.workflows.evaluation.significance import SIGNIFICANCE
from semsim.workflows.evaluation.systems import Outcomes, System, TextSystem
from semsim.workflows.tables import judgements
from semsim.workflows.tables.roles import OWN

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
_MOST_FAULTS = 4
_NOTES_ON_THE_INPUT = "Text A|Text of the question|The question"


class ReferenceAudit(Audit):
    FACTS = (*Audit.FACTS, "ratings")

    def _usable(self) -> np.ndarray:
        """A system is not to blame for a reference that cannot be read."""
        notes = [frame["note"].str.match(f"(?:{_NOTES_ON_THE_INPUT})") for frame in self.pairs]
        return ~np.any([flags.to_numpy(bool) for flags in notes], axis=0)

    def _is_empty(self, pair: int) -> np.ndarray:
        """Such an output is wrong, where any other without a score is unchecked."""
        notes = self.pairs[pair]["note"].str
        return self.usable & notes.startswith("Text B is empty").to_numpy(bool)

    def _is_noted(self, pair: int, *notes: str) -> np.ndarray:
        return self.usable & self.pairs[pair]["note"].isin(notes).to_numpy(bool)

    def void_rows(self, system: System) -> np.ndarray:
        """Return the failed rows whose output is empty, declines, or is beside the point."""
        is_void = self._is_empty(system.pair) | self._is_noted(system.pair, VOID, DECLINES)
        return np.flatnonzero(is_void & self.outputs[system.name].failed)

    def _make_systems(self) -> list[System]:
        if self.scale is None:
            raise InputError("Generated text is audited by scores. Choose a model that scores.")
        systems = list[System]()
        for pair, (name, found) in enumerate(zip(self.roles.systems, self.pairs, strict=True)):
            is_empty, is_moot = self._is_empty(pair), self._is_noted(pair, CLAIMS_NOTHING)
            scores = np.where(is_empty, min(self.scale[0], 0), found["score"])
            outcomes = Outcomes(
                np.where(is_moot | ~self.usable, np.nan, scores),
                is_empty | (found["kinds"].list.len() > 0).to_numpy(bool),
                found["confidence"].to_numpy(),
                self._is_noted(pair, CLAIMS_NOTHING, DECLINES),
                (np.isnan(scores) | ~self.usable) & ~self.is_padding,
            )
            counts = self.overlap_counts[pair] if self.reports_overlap else None
            systems.append(TextSystem(name, outcomes, self.scale, pair, self.kinds[pair], counts))
        return systems

    @property
    def outputs(self) -> dict[str, TextSystem]:
        return {name: own for name, own in self.systems.items() if isinstance(own, TextSystem)}

    def unchecked(self, system: System) -> np.ndarray:
        return self.outputs[system.name].outcomes.is_unchecked

    @property
    def tallies(self) -> list[Finding]:
        return list(map(tally, self.outputs.values()))

    @cached_property
    def graded(self) -> dict[str, Graded]:
        found = {}
        for name, system in self.outputs.items():
            indexed = candidates.index(self.pairs[system.pair]["graded"])
            found[name] = {grade: rows[system.known[rows]] for grade, rows in indexed.items()}
            found[name][UNSCORED] = np.flatnonzero(self._is_empty(system.pair))
            found[name][FAILED] = np.flatnonzero(system.failed)
        return found

    @cached_property
    def profiles(self) -> dict[str, list[ProfileRow]]:
        counted = {name: system.known for name, system in self.systems.items()}
        return profiles.profiles(self.graded, counted, self.baseline)

    @cached_property
    def ratings(self) -> dict[int, np.ndarray]:
        found = {}
        for system, column in self.roles.ratings.items():
            cells = self._usable_cells(column)
            found[self.roles.compared.index(system)] = judgements.ratings(cells, column)
        return found

    @cached_property
    def agreements(self) -> list[Agreement]:
        found = []
        for pair, ratings in self.ratings.items():
            name = self.roles.compared[pair]
            system = self.outputs[name]
            judges = {OWN: system.values} | self.overlaps(pair)
            found += agreements(name, self.roles.ratings[name], ratings, judges, ~system.failed)
        return found

    def _text_candidates(self) -> candidates.Candidates:
        return candidates.of_references(self.pairs)

    def _system_findings(self) -> Iterator[Finding]:
        yield from self._gravest_faults()
        for system in self.audited:
            yield from weaknesses(system, self.slices[system.name])
        for name in self.roles.ratings:
            if found := [own for own in self.agreements if own.texts == name]:
                yield trust(found, self.systems[name], self.ratings[self.systems[name].pair])

    def _gravest_faults(self) -> list[Finding]:
        """Of several systems, only the faults that tell them apart."""
        found = {}
        for name, system in self.systems.items():
            negated = candidates.index(self.pairs[system.pair]["negated"])
            found[name] = self.kinds[system.pair] | {f"negated {s}": negated[s] for s in negated}
        gravity = {}
        for fault, phrase in _FAULTS.items():
            rows = {name: own.get(fault, np.zeros(0, int)) for name, own in found.items()}
            worst, *others = sorted(rows, key=lambda name: -len(rows[name]))
            count = len(rows[worst])
            if count > 1 and (not others or _stands_out(rows[worst], rows[others[-1]])):
                rest = "".join(f", {name} in {len(rows[name]):,}" for name in others)
                text = f"{worst} {phrase} in {count:,} pairs{rest}."
                finding = Finding(text, worst, rows[worst])
                gravity[finding] = count / 4 if fault in ("omission", "addition") else count
        return sorted(gravity, key=lambda finding: -gravity[finding])[:_MOST_FAULTS]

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
    return len(more) >= 3 * len(fewer) + 3 or profiles.paired_p(more, fewer) < SIGNIFICANCE
