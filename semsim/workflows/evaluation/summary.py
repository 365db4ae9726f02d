"""An audit as small tables of text, which the terminal, the page and the report all show."""

from collections.abc import Iterator
from itertools import groupby, product
from operator import attrgetter

import numpy as np

from semsim.workflows.evaluation import agreement, verdicts
from semsim.workflows.evaluation.audit import Audit, ReferenceAudit
from semsim.workflows.evaluation.findings import Finding
from semsim.workflows.evaluation.marks import Marks
from semsim.workflows.evaluation.profiles import WHOLE_OUTPUTS, ProfileRow, percent_range
from semsim.workflows.evaluation.sampling import corrected_profiles, corrected_rates
from semsim.workflows.evaluation.significance import PairedTest, lead
from semsim.workflows.metrics import TITLES, Estimate, Measurement
from semsim.workflows.text_table import TextTable

_WINS_LISTED = 4  # slices for each of two systems


def _titles(names: list[str]) -> list[str]:
    titles = [TITLES[name] for name in names]
    return [title if title == "chrF" else title[0].upper() + title[1:] for title in titles]


def _figures(measured: Measurement) -> dict[str, Estimate]:
    """Return the estimates to show.

    Against yes and no, ranks say what AUC does, and a squared error says nothing.
    """
    estimates = measured.pooled | measured.over_groups
    hidden = ("spearman", "mse") if "auc" in estimates else ()
    return {name: estimate for name, estimate in estimates.items() if name not in hidden}


def _line(measured: Measurement, with_declined: bool) -> list[str]:
    counts = [measured.n, measured.declined] if with_declined else [measured.n]
    figures = [_written(name, estimate) for name, estimate in _figures(measured).items()]
    return [*(f"{count:,}" for count in counts), *figures]


def _written(metric: str, estimate: Estimate) -> str:
    if metric in ("fail_rate", "wer"):
        return percent_range(estimate)
    return estimate.text(1 if metric == "chrf" else 3)


def profile_listings(audit: Audit, marks: Marks) -> list[TextTable]:
    if not isinstance(audit, ReferenceAudit):
        return []
    lines = []
    for side_by_side in zip(*corrected_profiles(audit, marks).values(), strict=True):
        first = side_by_side[0]
        severity = "" if first.severity in WHOLE_OUTPUTS else first.severity
        cells = [", ".join(filter(None, [row.share_text, row.change_text])) for row in side_by_side]
        lines.append([severity, first.title, *cells])
    remark = "Shares of the rows, with 95% intervals."
    if audit.baseline:
        remark += f" Up and down are against {audit.baseline}, where chance does not explain them."
    head = ["Severity", "Difference", *audit.profiles]
    return [TextTable("Error profile", head, lines, remark=remark)]


def profile_finding(name: str, line: ProfileRow) -> Finding:
    """Return the rows of one line of a system's profile."""
    grade = f" ({line.severity})" if line.kind else ""
    return Finding(f"{name}: {line.title.lower()}{grade}", name, line.rows)


def corrected_listings(audit: Audit, marks: Marks) -> list[TextTable]:
    if not isinstance(audit, ReferenceAudit):
        return []
    lines = [
        [name, f"{rate.labels:,}", percent_range(rate.rate), _to_halve(rate.more_to_halve)]
        for name, rate in corrected_rates(audit, marks).rates.items()
    ]
    if not lines:
        return []
    head = ["System", "Judged outputs", "Corrected error rate", "To halve the interval"]
    remark = "The share that people would find wrong. It holds if the judged rows are random."
    return [TextTable("Corrected error rates", head, lines, remark=remark)]


def _to_halve(more: int | None) -> str:
    return "it takes a larger file" if more is None else f"judge {more:,} more"


def metric_listings(audit: Audit) -> list[TextTable]:
    """Return the tables of the pooled metrics, of those by group, and of any confusion matrices."""
    first = next(iter(audit.metrics.values()))
    has_declined = any(measured.declined for measured in audit.metrics.values())
    counts = ["Rows", "Declined"] if has_declined else ["Rows"]
    head = ["System", *counts, *_titles(list(_figures(first)))]
    lines = [[name, *_line(measured, has_declined)] for name, measured in audit.metrics.items()]
    listings = [TextTable("Metrics, pooled", head, lines, remark=_remark_on_metrics(audit))]
    if audit.roles.by:
        lines = [
            [group, name, *_line(audit.metrics[name].groups[group], has_declined)]
            for group, name in product(first.groups, audit.metrics)
        ]
        head = [audit.roles.by, *head[: len(head) - len(first.over_groups)]]
        listings.append(TextTable("Metrics, by group", head, lines))
    for name, measured in audit.metrics.items():
        if measured.confusion:
            head = ["Gold ↓, said →", *measured.confusion]
            lines = [[gold, *map(str, said.values())] for gold, said in measured.confusion.items()]
            listings.append(TextTable(f"Confusion matrix of {name}", head, lines))
    return listings


def _remark_on_metrics(audit: Audit) -> str:
    remark = "Brackets hold 95% intervals."
    if rescaled := [system.name for system in audit.systems.values() if system.is_rescaled]:
        remark += (
            f" The scores of {', '.join(rescaled)} do not follow the gold's scale, so MSE says "
            "little, and a row's error is its distance from that system's own trend, in gold units."
        )
    thresholds = ", ".join(
        f"{measured.threshold:.4g} for {name}"
        for name, measured in audit.metrics.items()
        if measured.threshold is not None
    )
    if thresholds:
        remark += f" A score is a yes from the threshold that suits these rows best: {thresholds}."
    return remark


def agreement_listings(audit: Audit, marks: Marks) -> list[TextTable]:
    """Return a table for each column that people judged, with a line for each judge."""
    listings = []
    agreements = verdicts.agreements(audit, marks)
    for (texts, gold), group in groupby(agreements, attrgetter("texts", "gold")):
        judges = list(group)
        head = ["Judge", "Rows", *_titles(list(judges[0].estimates))]
        lines = [
            [judge.judge, f"{judge.n:,}", *map(Estimate.text, judge.estimates.values())]
            for judge in judges
        ]
        remark = "The word error rate is turned round, so that higher is better in every line."
        if judges[0].threshold is not None:
            head.append("Counts as a yes")
            for line, judge in zip(lines, judges, strict=True):
                line.append(judge.rule)
            remark += " A threshold is the best on these rows, which flatters its accuracy."
        if len(audit.rows) > agreement.MOST_ROWS:
            remark += f" At most {agreement.MOST_ROWS:,} rows are used, drawn at random."
        listings.append(TextTable(f"Agreement with {gold}, on {texts}", head, lines, remark=remark))
    return listings


def slice_listing(audit: Audit, name: str) -> TextTable:
    """Return the table of the slices on which the named system does worst."""
    system = audit.systems[name]
    lines = []
    targets = []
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
    """Return where each of two systems is ahead. A line leads to the loser's rows."""
    lines = []
    targets = []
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
        for won in wins[:_WINS_LISTED]:
            lines.append([winner, f"rows with {won.name}", f"{len(won.rows):,}", won.loss.text(2)])
            text = f"{loser} is behind {winner} on rows with {won.name}"
            targets.append(Finding(text, loser, won.rows, winner))
    title = f"{test.first} against {test.second}"
    if isinstance(audit, ReferenceAudit):  # the conclusion's is the only test of generated text
        title += ", by score"
        remark = "The score says how close an output comes, and not how often a system is wrong."
    else:
        p = "" if test.p is None else f", p = {test.p:.3f}"
        remark = (
            f"Paired difference in {TITLES[test.metric]}, {test.first} less {test.second}: "
            f"{test.difference.text()}{p}."
        )
    return TextTable(title, ["Ahead", "On", "Rows", "Mean lead"], lines, targets, remark)


def word_listings(audit: Audit, pair: int) -> list[TextTable]:
    """Return the tables of the words that a compared column most often drops, adds and changes."""
    system = audit.system_of(pair).name
    listings = []
    for fate in audit.fates:
        rows_by_word = audit.words[pair][fate]
        words = {word: rows for word, rows in rows_by_word.items() if len(rows) > 1}
        title = f"Most often {fate} in {audit.roles.compared[pair]}"
        lines = [[word, f"{len(rows):,}"] for word, rows in words.items()]
        targets = [Finding(f"{title}: {word}", system, rows) for word, rows in words.items()]
        remark = "" if lines else "No word more than once."
        listings.append(TextTable(title, ["Word", "Rows"], lines, targets, remark))
    return listings


def all_targets(audit: Audit, name: str, rival: str | None) -> Iterator[Finding]:
    """Yield everything that leads to some rows of a system, so that a link can name one."""
    yield from audit.findings
    yield from audit.warnings
    if isinstance(audit, ReferenceAudit):
        yield from (profile_finding(name, line) for line in audit.profiles[name])
    listings = [slice_listing(audit, name), *word_listings(audit, audit.systems[name].pair)]
    if rival:
        listings.append(paired_test_listing(audit, audit.paired_test(rival, name)))
    for listing in listings:
        yield from listing.targets or ()


def all_listings(audit: Audit, marks: Marks) -> list[TextTable]:
    return [
        *corrected_listings(audit, marks),
        *profile_listings(audit, marks),
        *metric_listings(audit),
        *agreement_listings(audit, marks),
        *(slice_listing(audit, system.name) for system in audit.audited),
        *(paired_test_listing(audit, test) for test in audit.paired_tests),
        *(listing for pair in range(len(audit.pairs)) for listing in word_listings(audit, pair)),
    ]
