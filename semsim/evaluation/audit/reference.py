"""The audit of generated texts against a reference."""

from collections.abc import Iterator

from semsim.errors import InputError
from semsim.evaluation import candidates
from semsim.evaluation.audit.base import Audit
from semsim.evaluation.findings import Finding, weaknesses
from semsim.evaluation.systems import System, TextSystem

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
}
_MOST_FAULTS = 4


class ReferenceAudit(Audit):
    def _make_systems(self) -> list[System]:
        if self.scale is None:
            raise InputError("Generated text is audited by scores. Choose a model that scores.")
        return [
            TextSystem(name, self.pairs[k]["score"].to_numpy(), self.scale[1], k, self.kinds[k])
            for k, name in enumerate(self.plan.systems)
        ]

    def _text_candidates(self) -> candidates.Candidates:
        return candidates.of_references(self.pairs[0])

    def _system_findings(self) -> Iterator[Finding]:
        yield from self._gravest_faults()
        for system in self.audited:
            yield from weaknesses(system, self.slices[system.name])

    def _gravest_faults(self) -> list[Finding]:
        rows = {}
        for name, system in self.systems.items():
            negated = candidates.index(self.pairs[system.pair]["negated"])
            rows[name] = self.kinds[system.pair] | {f"negated {s}": negated[s] for s in negated}
        gravity = {}
        for fault, phrase in _FAULTS.items():
            counts = {name: len(own.get(fault, ())) for name, own in rows.items()}
            worst, *others = sorted(counts, key=lambda name: -counts[name])
            if count := counts[worst]:
                rest = "".join(f", {name} in {counts[name]:,}" for name in others)
                text = f"{worst} {phrase} in {count:,} {'pairs' if count > 1 else 'pair'}{rest}."
                finding = Finding(text, worst, rows[worst][fault])
                gravity[finding] = count / 4 if fault == "omission" else count
        return sorted(gravity, key=lambda finding: -gravity[finding])[:_MOST_FAULTS]
