"""A few sentences on what stands out, each with its rows."""

from dataclasses import dataclass

import numpy as np

from semsim.evaluation.audit import Audit, Duel
from semsim.evaluation.candidates import index
from semsim.evaluation.systems import System
from semsim.runtime.caching import remembered

METRIC_TITLES = {
    "pearson": "Pearson's r",
    "spearman": "Spearman's ρ",
    "mse": "MSE",
    "accuracy": "accuracy",
    "mean": "mean score",
    "weighted_mean_pearson": "size-weighted mean of the groups' r",
}
_FAULTS = {
    "negated a": "drops a negation",
    "negated b": "adds a negation",
    "number": "changes a number",
    "entity": "changes a name",
    "roles": "swaps roles",
    "antonym": "says the opposite of a word",
    "omission": "leaves something out",
}
_MOST_FAULTS = 4


@dataclass(frozen=True, eq=False)
class Finding:
    text: str
    system: str
    rows: np.ndarray


@remembered
def findings(audit: Audit) -> list[Finding]:
    found = [] if audit.plan.gold else _faults(audit)
    for system in audit.audited:
        for weak in audit.slices[system.name][:2]:
            here, elsewhere = (describe_loss(system, loss) for loss in (weak.mean, weak.elsewhere))
            text = (
                f"{system.name} is weak on the {len(weak.rows):,} rows with {weak.name}: "
                f"{LOSS_TITLES[system.kind]} {here}, against {elsewhere} elsewhere."
            )
            found.append(Finding(text, system.name, weak.rows))
        if audit.plan.gold and not audit.slices[system.name]:
            text = f"{system.name} has no kind of row on which it does worse than chance explains."
            found.append(Finding(text, system.name, np.flatnonzero(system.known)))
    found += [_verdict(audit, duel) for duel in audit.duels[:3] if duel.test["p"] is not None]
    first = audit.audited[0]
    return found or [Finding("Nothing stands out.", first.name, np.flatnonzero(first.known))]


LOSS_TITLES = {"scores": "mean error", "labels": "error rate", "texts": "mean score"}


def describe_loss(system: System, loss: float) -> str:
    if system.kind == "labels":
        return f"{loss:.0%}"
    return f"{system.gold[0] - loss if system.kind == 'texts' else loss:.2f}"


def _faults(audit: Audit) -> list[Finding]:
    rows = {
        system.name: audit.kinds[system.pair]
        | {f"negated {side}": r for side, r in index(audit.pairs[system.pair]["negated"]).items()}
        for system in audit.audited
    }
    found = []
    for fault, phrase in _FAULTS.items():
        counts = {name: len(own.get(fault, ())) for name, own in rows.items()}
        worst, *others = sorted(counts, key=lambda name: -counts[name])
        if count := counts[worst]:
            rest = "".join(f", {name} in {counts[name]:,}" for name in others)
            text = f"{worst} {phrase} in {count:,} pair{'s' * (count > 1)}{rest}."
            gravity = count / (4 if fault == "omission" else 1)
            found.append((gravity, Finding(text, worst, rows[worst][fault])))
    return [finding for _, finding in sorted(found, key=lambda f: -f[0])[:_MOST_FAULTS]]


def _verdict(audit: Audit, duel: Duel) -> Finding:
    sign = 1 if duel.test["difference"] >= 0 else -1
    better, worse = (duel.first.name, duel.second.name)[::sign]
    low, high = sorted(sign * bound for bound in duel.test["difference_ci"])
    claim = f"{better} beats {worse}" if low > 0 else f"{better} and {worse} cannot be told apart"
    text = (
        f"{claim}: {METRIC_TITLES[audit.headline]} differs by {abs(duel.test['difference']):.3f} "
        f"(95% interval {low:.3f} to {high:.3f})."
    )
    return Finding(text, worse, np.flatnonzero(sign * duel.lead > 0))
