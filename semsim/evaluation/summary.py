"""An audit as small tables of text, which the terminal, the page and the report all show."""

from typing import Any, NamedTuple

import numpy as np

from semsim.evaluation.audit import Audit, Duel
from semsim.evaluation.findings import LOSS_TITLES, METRIC_TITLES, describe_loss


class Listing(NamedTuple):
    title: str
    head: list[str]
    lines: list[list[str]]
    rows: list[np.ndarray] | None = None
    """The rows of the table that each line is about."""
    remark: str = ""


def _figure(found: dict[str, Any], name: str) -> str:
    if found.get(name) is None:
        return "–"
    low, high = found[f"{name}_ci"]
    return f"{found[name]:.3f} ({low:.3f} to {high:.3f})"


def metric_listings(audit: Audit) -> list[Listing]:
    first = next(iter(audit.metrics.values()))
    names = [name for name in METRIC_TITLES if name in first]
    titles = [METRIC_TITLES[name][0].upper() + METRIC_TITLES[name][1:] for name in names]
    lines = [
        [system, f"{found['n']:,}", *(_figure(found, name) for name in names)]
        for system, found in audit.metrics.items()
    ]
    remark = "Brackets hold 95% bootstrap intervals."
    if rescaled := [system.name for system in audit.systems.values() if system.is_rescaled]:
        remark += (
            f" The scores of {', '.join(rescaled)} do not follow the gold's scale, so MSE says "
            "little, and a row's error is its distance from that system's own trend, in gold units."
        )
    listings = [Listing("Metrics, pooled", ["System", "Rows", *titles], lines, None, remark)]
    if audit.plan.by:
        names = [name for name in names if name != "weighted_mean_pearson"]
        lines = [
            [group, system, f"{own['n']:,}", *(_figure(own, name) for name in names)]
            for group in first["groups"]
            for system, found in audit.metrics.items()
            for own in [found["groups"][group]]
        ]
        head = [audit.plan.by, "System", "Rows", *titles[: len(names)]]
        listings.append(Listing("Metrics, by group", head, lines))
    for system, found in audit.metrics.items():
        if confusion := found.get("confusion"):
            lines = [[gold, *map(str, said.values())] for gold, said in confusion.items()]
            listings.append(
                Listing(f"Confusion matrix of {system}", ["Gold ↓, said →", *confusion], lines)
            )
    return listings


def slice_listing(audit: Audit, name: str) -> Listing:
    system, slices = audit.systems[name], audit.slices[name]
    lines = []
    for weak in slices:
        bounds = [describe_loss(system, bound) for bound in weak.interval]
        low, high = bounds[::-1] if system.kind == "texts" else bounds
        here = f"{describe_loss(system, weak.mean)} ({low} to {high})"
        elsewhere = describe_loss(system, weak.elsewhere)
        lines.append([weak.name, f"{len(weak.rows):,}", here, elsewhere, f"{weak.p:.3f}"])
    return Listing(
        f"Where {name} does worst",
        ["Rows with", "Rows", LOSS_TITLES[system.kind].capitalize(), "Elsewhere", "Corrected p"],
        lines,
        [weak.rows for weak in slices],
        "" if slices else "No slice is worse than chance explains.",
    )


def duel_listing(audit: Audit, duel: Duel) -> Listing:
    lines, rows = [], []
    for system, sign, wins in (
        (duel.first, 1, duel.first_wins),
        (duel.second, -1, duel.second_wins),
    ):
        ahead = np.flatnonzero(sign * duel.lead > 0)
        lead = f"{abs(duel.lead[ahead]).mean():.2f}" if len(ahead) else "–"
        lines.append([system.name, "all rows where it is ahead", f"{len(ahead):,}", lead])
        for won in wins[:4]:
            lead = "{:.2f} ({:.2f} to {:.2f})".format(won.mean, *won.interval)
            lines.append([system.name, f"rows with {won.name}", f"{len(won.rows):,}", lead])
        rows += [ahead, *(won.rows for won in wins[:4])]
    p = "" if duel.test["p"] is None else f", p = {duel.test['p']:.3f}"
    remark = (
        f"Paired bootstrap of {METRIC_TITLES[audit.headline]}, {duel.first.name} less "
        f"{duel.second.name}: {_figure(duel.test, 'difference')}{p}."
    )
    title = f"{duel.first.name} against {duel.second.name}"
    return Listing(title, ["Winner", "On", "Rows", "Mean lead"], lines, rows, remark)


def word_listings(audit: Audit, pair: int) -> list[Listing]:
    return [
        Listing(
            f"Most often {what} in {audit.plan.compared[pair]}",
            ["Word", "Rows"],
            [[word, f"{len(rows):,}"] for word, rows in words.items()],
            list(words.values()),
        )
        for what, words in audit.words[pair].items()
    ]


def all_listings(audit: Audit) -> list[Listing]:
    return [
        *metric_listings(audit),
        *(slice_listing(audit, system.name) for system in audit.audited),
        *(duel_listing(audit, duel) for duel in audit.duels),
        *(listing for pair in range(len(audit.pairs)) for listing in word_listings(audit, pair)),
    ]
