"""An audit as small tables of text, which the terminal, the page and the report all show."""

from itertools import product
from typing import NamedTuple

import numpy as np

from semsim.evaluation.audit import Audit
from semsim.evaluation.metrics import TITLES, Estimate
from semsim.evaluation.slices import Duel


class Listing(NamedTuple):
    title: str
    head: list[str]
    lines: list[list[str]]
    rows: list[np.ndarray] | None = None
    """The rows of the table that each line is about."""
    remark: str = ""


def _titles(estimates: dict[str, Estimate]) -> list[str]:
    return [TITLES[name][0].upper() + TITLES[name][1:] for name in estimates]


def metric_listings(audit: Audit) -> list[Listing]:
    first, lines = next(iter(audit.metrics.values())), []
    for system, found in audit.metrics.items():
        estimates = found.pooled | found.over_groups
        lines.append([system, f"{found.n:,}", *map(Estimate.text, estimates.values())])
    head = ["System", "Rows", *_titles(first.pooled)]
    remark = "Brackets hold 95% bootstrap intervals."
    if rescaled := [system.name for system in audit.systems.values() if system.is_rescaled]:
        remark += (
            f" The scores of {', '.join(rescaled)} do not follow the gold's scale, so MSE says "
            "little, and a row's error is its distance from that system's own trend, in gold units."
        )
    listings = [Listing("Metrics, pooled", head + _titles(first.over_groups), lines, None, remark)]
    if audit.plan.by:
        lines = []
        for group, system in product(first.groups, audit.metrics):
            own = audit.metrics[system].groups[group]
            lines.append([group, system, f"{own.n:,}", *map(Estimate.text, own.pooled.values())])
        listings.append(Listing("Metrics, by group", [audit.plan.by, *head], lines))
    for system, found in audit.metrics.items():
        if found.confusion:
            head = ["Gold ↓, said →", *found.confusion]
            lines = [[gold, *map(str, said.values())] for gold, said in found.confusion.items()]
            listings.append(Listing(f"Confusion matrix of {system}", head, lines))
    return listings


def slice_listing(audit: Audit, name: str) -> Listing:
    system, slices = audit.systems[name], audit.slices[name]
    lines = []
    for weak in slices:
        mean, low, high = weak.loss
        here = f"{system.describe(mean)} ({system.describe_interval(low, high)})"
        elsewhere = system.describe(weak.elsewhere)
        lines.append([weak.name, f"{len(weak.rows):,}", here, elsewhere, f"{weak.p:.3f}"])
    head = ["Rows with", "Rows", system.loss_title.capitalize(), "Elsewhere", "Corrected p"]
    remark = "" if slices else "No slice is worse than chance explains."
    return Listing(f"Where {name} does worst", head, lines, [weak.rows for weak in slices], remark)


def duel_listing(duel: Duel) -> Listing:
    lines, rows = [], []
    sides = [(duel.first, duel.lead, duel.first_wins), (duel.second, -duel.lead, duel.second_wins)]
    for system, lead, wins in sides:
        ahead = np.flatnonzero(lead > 0)
        mean = f"{lead[ahead].mean():.2f}" if len(ahead) else "–"
        lines.append([system.name, "all rows where it is ahead", f"{len(ahead):,}", mean])
        rows.append(ahead)
        for won in wins[:4]:
            size = f"{len(won.rows):,}"
            lines.append([system.name, f"rows with {won.name}", size, won.loss.text(2)])
            rows.append(won.rows)
    p = "" if duel.test.p is None else f", p = {duel.test.p:.3f}"
    remark = (
        f"Paired bootstrap of {TITLES[duel.metric]}, {duel.first.name} less "
        f"{duel.second.name}: {duel.test.difference.text()}{p}."
    )
    title = f"{duel.first.name} against {duel.second.name}"
    return Listing(title, ["Winner", "On", "Rows", "Mean lead"], lines, rows, remark)


def word_listings(audit: Audit, pair: int) -> list[Listing]:
    listings = []
    for what, words in audit.words[pair].items():
        title = f"Most often {what} in {audit.plan.compared[pair]}"
        lines = [[word, f"{len(rows):,}"] for word, rows in words.items()]
        listings.append(Listing(title, ["Word", "Rows"], lines, list(words.values())))
    return listings


def all_listings(audit: Audit) -> list[Listing]:
    return [
        *metric_listings(audit),
        *(slice_listing(audit, system.name) for system in audit.audited),
        *map(duel_listing, audit.duels),
        *(listing for pair in range(len(audit.pairs)) for listing in word_listings(audit, pair)),
    ]
