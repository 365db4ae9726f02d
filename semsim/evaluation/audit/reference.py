"""The audit of generated texts against a reference."""

from collections.abc import Iterator

import numpy as np

from semsim.batch.work import CLAIMS_NOTHING, DECLINES
from semsim.errors import InputError
from semsim.evaluation import candidates, profiles
from semsim.evaluation.agreement import Agreement, agreements
from semsim.evaluation.audit.base import Audit, Doubt
from semsim.evaluation.findings import Finding, trust, weaknesses
from semsim.evaluation.profiles import UNSCORED, Graded, ProfileRow
from semsim.evaluation.significance import SIGNIFICANCE
from semsim.evaluation.systems import System, TextSystem
from semsim.runtime.caching import cached_property
from semsim.tables import judgements
from semsim.tables.roles import OWN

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

    def _is_unscored(self, pair: int) -> np.ndarray:
        return self.usable & self.pairs[pair]["score"].isna().to_numpy()

    def _is_noted(self, pair: int, *notes: str) -> np.ndarray:
        return self.usable & self.pairs[pair]["note"].isin(notes).to_numpy(bool)

    def _make_systems(self) -> list[System]:
        if self.scale is None:
            raise InputError("Generated text is audited by scores. Choose a model that scores.")
        (bottom, top), systems = self.scale, list[System]()
        for pair, name in enumerate(self.roles.systems):
            scores = np.where(self._is_unscored(pair), min(bottom, 0), self.pairs[pair]["score"])
            scores[self._is_noted(pair, CLAIMS_NOTHING)] = np.nan
            declines = self._is_noted(pair, CLAIMS_NOTHING, DECLINES)
            systems.append(TextSystem(name, scores, top, pair, self.kinds[pair], declines))
        return systems

    @cached_property
    def graded(self) -> dict[str, Graded]:
        found = {}
        for name, system in self.systems.items():
            indexed = candidates.index(self.pairs[system.pair]["graded"])
            found[name] = {grade: rows[system.known[rows]] for grade, rows in indexed.items()}
            found[name][UNSCORED] = np.flatnonzero(self._is_unscored(system.pair))
        return found

    def profiles(self, baseline: str | None) -> dict[str, list[ProfileRow]]:
        counted = {name: system.known for name, system in self.systems.items()}
        return profiles.profiles(self.graded, counted, baseline)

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
            judges = {OWN: self.systems[name].values} | self.overlaps[pair]
            found += agreements(name, self.roles.ratings[name], ratings, judges)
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
            what = f"of {name} are empty or cannot be scored, and count as 0"
            yield what, system, self._is_unscored(system.pair)
            what = f"of {name} only decline to answer"
            yield what, system, self._is_noted(system.pair, DECLINES)
            what += ", and count neither as backed nor as failed"
            yield what, system, self._is_noted(system.pair, CLAIMS_NOTHING)
        yield from super()._doubts()


def _stands_out(more: np.ndarray, fewer: np.ndarray) -> bool:
    return len(more) >= 3 * len(fewer) + 3 or profiles.paired_p(more, fewer) < SIGNIFICANCE
