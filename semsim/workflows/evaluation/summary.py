"""An audit as small tables of text, which the terminal, the page and the report all show."""

from itertools import groupby, product
from typing import NamedTuple

import numpy as np

from semsim.workflows.evaluation import agreement
from semsim.workflows.evaluation.audit import Audit, ReferenceAudit
from semsim.workflows.evaluation.findings import Finding
from semsim.workflows.evaluation.metrics import TITLES, Estimate, Measurement
from semsim.workflows.evaluation.profiles import FAILED, UNSCORED, percent_range
from semsim.workflows.evaluation.sampling import Sample, corrected_rates
from semsim.workflows.evaluation.significance import PairedTest, lead


class TextTable(NamedTuple):
    title: str
    head: list[str]
    lines: list[list[str]]
    targets: list[Finding] | None = None
    """The system and the rows that each line is about."""
    remark: str = ""


def _titles(names: list[str]) -> list[str]:
    titles = [TITLES[name] for name in names]
    return [title if title == "chrF" else title[0].upper() + title[1:] for title in titles]


def _figures(found: Measurement) -> dict[str, Estimate]:
    """Against yes and no, ranks say what AUC does, and a squared error says nothing."""
    estimates = found.pooled | found.over_groups
    hidden = ("spearman", "mse") if "auc" in estimates else ()
    return {name: own for name, own in estimates.items() if name not in hidden}


def _line(found: Measurement, with_declined: bool) -> list[str]:
    counts = [found.n, found.declined] if with_declined else [found.n]
    figures = [_written(name, estimate) for name, estimate in _figures(found).items()]
    return [*(f"{count:,}" for count in counts), *figures]


def _written(metric: str, estimate: Estimate) -> str:
    if metric in ("fail_rate", "wer"):
        return percent_range(estimate)
    return estimate.text(1 if metric == "chrf" else 3)


def profile_listings(audit: Audit) -> list[TextTable]:
    if not isinstance(audit, ReferenceAudit):
        return []
    profiles, lines = audit.profiles, []
    for side_by_side in zip(*profiles.values(), strict=True):
        cells = [", ".join(filter(None, [s.share_text, s.change_text])) for s in side_by_side]
        first = side_by_side[0]
        lines.append(
            ["" if first.severity in (FAILED, UNSCORED) else first.severity, first.title, *cells]
        )
    remark = "Shares of the rows, with 95% intervals."
    if audit.baseline:
        remark += f" Up and down are against {audit.baseline}, where chance does not explain them."
    return [TextTable("Error profile", ["Severity", "Difference", *profiles], lines, None, remark)]


def corrected_listings(audit: Audit, sample: Sample) -> list[TextTable]:
    if not isinstance(audit, ReferenceAudit):
        return []
    found = corrected_rates(audit, sample)
    lines = [
        [name, f"{own.labels:,}", percent_range(own.rate), _to_halve(own.more_to_halve)]
        for name, own in found.rates.items()
    ]
    remarks = []
    for (name, baseline), (gap, low, high) in found.differences.items():
        claim = "fails more often than" if low > 0 else "fails less often than"
        claim = "cannot be told from" if low <= 0 <= high else claim
        points = "{:+.1f} points (95% interval {:+.1f} to {:+.1f})"
        remarks.append(
            f"{name} {claim} {baseline}: {points.format(100 * gap, 100 * low, 100 * high)}."
        )
    if lines:
        remarks.append(
            "By prediction-powered inference, which holds if the judged rows are random."
        )
    head = ["System", "Judged rows", "Share that people would fail", "To halve the interval"]
    remark = " ".join(remarks + found.remarks)
    return [TextTable("Corrected failure rates", head, lines, None, remark)] if remark else []


def _to_halve(more: int | None) -> str:
    return "it takes a larger file" if more is None else f"judge {more:,} more"


def metric_listings(audit: Audit) -> list[TextTable]:
    first = next(iter(audit.metrics.values()))
    declines = any(found.declined for found in audit.metrics.values())
    lines = [[system, *_line(found, declines)] for system, found in audit.metrics.items()]
    remark = "Brackets hold 95% intervals."
    if rescaled := [system.name for system in audit.systems.values() if system.is_rescaled]:
        remark += (
            f" The scores of {', '.join(rescaled)} do not follow the gold's scale, so MSE says "
            "little, and a row's error is its distance from that system's own trend, in gold units."
        )
    cuts = {name: own.threshold for name, own in audit.metrics.items() if own.threshold is not None}
    if cuts:
        listed = ", ".join(f"{cut:.4g} for {name}" for name, cut in cuts.items())
        remark += f" A score is a yes from the threshold that suits these rows best: {listed}."
    head = ["System", "Rows", *["Declined"] * declines, *_titles(list(_figures(first)))]
    listings = [TextTable("Metrics, pooled", head, lines, None, remark)]
    if audit.roles.by:
        lines = [
            [group, system, *_line(audit.metrics[system].groups[group], declines)]
            for group, system in product(first.groups, audit.metrics)
        ]
        head = [audit.roles.by, *head[: len(head) - len(first.over_groups)]]
        listings.append(TextTable("Metrics, by group", head, lines))
    for system, found in audit.metrics.items():
        if found.confusion:
            head = ["Gold ↓, said →", *found.confusion]
            lines = [[gold, *map(str, said.values())] for gold, said in found.confusion.items()]
            listings.append(TextTable(f"Confusion matrix of {system}", head, lines))
    return listings


def agreement_listings(audit: Audit) -> list[TextTable]:
    listings = []
    for (texts, gold), group in groupby(audit.agreements, lambda own: (own.texts, own.gold)):
        found = list(group)
        head = ["Judge", "Rows", *_titles(list(found[0].estimates))]
        lines = [[o.judge, f"{o.n:,}", *map(Estimate.text, o.estimates.values())] for o in found]
        remark = "The word error rate is turned round, so that higher is better in every line."
        if found[0].threshold is not None:
            head.append("Counts as a yes")
            lines = [[*line, own.rule] for line, own in zip(lines, found, strict=True)]
            remark += " A threshold is the best on these rows, which flatters its accuracy."
        if len(audit.rows) > agreement.MOST_ROWS:
            remark += f" At most {agreement.MOST_ROWS:,} rows are used, drawn at random."
        listings.append(TextTable(f"Agreement with {gold}, on {texts}", head, lines, None, remark))
    return listings


def slice_listing(audit: Audit, name: str) -> TextTable:
    system, lines, targets = audit.systems[name], [], []
    for weak in audit.slices[name]:
        mean, low, high = weak.loss
        here = f"{system.describe(mean)} ({system.describe_interval(low, high)})"
        elsewhere = system.describe(weak.elsewhere)
        lines.append([weak.name, f"{len(weak.rows):,}", here, elsewhere, f"{weak.p:.3f}"])
        targets.append(Finding(f"Rows with {weak.name}", name, weak.rows))
    head = ["Rows with", "Rows", system.loss_title.capitalize(), "Elsewhere", "Corrected p"]
    remark = "" if lines else "No slice is worse than chance explains."
    return TextTable(f"Where {name} does worst", head, lines, targets, remark)


def paired_test_listing(audit: Audit, test: PairedTest) -> TextTable:
    """A line leads to the loser's rows, since those hold the errors."""
    lines, targets = [], []
    sides = [
        (test.first, test.second, test.first_wins),
        (test.second, test.first, test.second_wins),
    ]
    for winner, loser, wins in sides:
        leads = lead(audit.systems[winner], audit.systems[loser])
        ahead = np.flatnonzero(leads > 0)
        mean = f"{leads[ahead].mean():.2f}" if len(ahead) else "–"
        lines.append([winner, "all rows where it is ahead", f"{len(ahead):,}", mean])
        targets.append(Finding(f"{loser} is behind {winner}", loser, ahead, winner))
        for won in wins[:4]:
            lines.append([winner, f"rows with {won.name}", f"{len(won.rows):,}", won.loss.text(2)])
            text = f"{loser} is behind {winner} on rows with {won.name}"
            targets.append(Finding(text, loser, won.rows, winner))
    p = "" if test.p is None else f", p = {test.p:.3f}"
    remark = (
        f"Paired difference in {TITLES[test.metric]}, {test.first} less {test.second}: "
        f"{test.difference.text()}{p}."
    )
    title = f"{test.first} against {test.second}"
    return TextTable(title, ["Ahead", "On", "Rows", "Mean lead"], lines, targets, remark)


def word_listings(audit: Audit, pair: int) -> list[TextTable]:
    listings, system = [], next(own.name for own in audit.audited if own.pair == pair)
    for what, counted in audit.words[pair].items():
        words = {word: rows for word, rows in counted.items() if len(rows) > 1}
        title = f"Most often {what} in {audit.roles.compared[pair]}"
        lines = [[word, f"{len(rows):,}"] for word, rows in words.items()]
        targets = [Finding(f"{title}: {word}", system, rows) for word, rows in words.items()]
        listings.append(
            TextTable(
                title, ["Word", "Rows"], lines, targets, "" if lines else "No word more than once."
            )
        )
    return listings


def all_listings(audit: Audit, sample: Sample) -> list[TextTable]:
    return [
        *(corrected_listings(audit, sample)),
        *profile_listings(audit),
        *metric_listings(audit),
        *agreement_listings(audit),
        *(slice_listing(audit, system.name) for system in audit.audited),
        *(paired_test_listing(audit, test) for test in audit.paired_tests),
        *(listing for pair in range(len(audit.pairs)) for listing in word_listings(audit, pair)),
    ]
