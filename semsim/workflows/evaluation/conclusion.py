"""The one sentence of an audit: which system is better, and how sure that is.

One test decides. For generated text it is on the corrected error rate if every system has one, and
otherwise on the error rate that semsim finds. Against gold it is on Pearson's r or on accuracy.
"""

from collections.abc import Callable, Mapping, Sequence
from functools import cache, partial
from typing import Any, NamedTuple

import numpy as np

from semsim.workflows import metrics
from semsim.workflows.evaluation import prediction_powered
from semsim.workflows.evaluation.audit import Audit, ReferenceAudit
from semsim.workflows.evaluation.marks import Marks
from semsim.workflows.evaluation.profiles import paired_p
from semsim.workflows.evaluation.sampling import CorrectedRates, corrected_rates
from semsim.workflows.metrics import FEWEST_ROWS, SIGNIFICANCE, Estimate
from semsim.workflows.tables.judgements import is_binary
from semsim.workflows.tables.table import counted

CORRECTED_RATE = "corrected_fail_rate"
ERROR_RATE = "fail_rate"
_WHO_FINDS = {CORRECTED_RATE: "people would find", ERROR_RATE: "semsim finds"}
_SAME = 1e-9  # a smaller gap is an error of rounding
_MOST_DIGITS = 4  # that are spent on showing that two figures differ


class Conclusion(NamedTuple):
    """What an audit comes to, in one sentence of two halves."""

    claim: str
    evidence: str
    metric: str
    """The figure that decided, by its name in the JSON."""
    winner: str | None = None
    basis: str = ""
    """Whose verdicts the sentence rests on, and why on no others."""

    @property
    def text(self) -> str:
        return f"{self.claim}: {self.evidence}."

    def to_dict(self) -> dict[str, Any]:
        return {"text": self.text, "metric": self.metric, "winner": self.winner}


class _Lead(NamedTuple):
    """How far one system is ahead of another."""

    leader: str
    rival: str
    figures: tuple[float, float]
    """The leader's and the rival's."""
    gap: Estimate
    """Above zero if the leader is the better one."""
    p: float
    rows: int
    is_on_fewer_rows: bool = False
    """Whether either system has rows that the other lacks, which the figures leave out."""

    @property
    def is_clear(self) -> bool:
        return metrics.is_significant(self.p, self.rows) and self.gap.low > 0


def conclude(audit: Audit, marks: Marks) -> Conclusion:
    """Return which of the audited systems is the best, or how good the only one is."""
    if not isinstance(audit, ReferenceAudit):
        metric = audit.audited[0].headline
        names = [system.name for system in audit.audited]
        figures = {name: audit.metrics[name].pooled[metric] for name in names}
        return _of_all(audit, metric, figures, partial(_lead_against_gold, audit))

    corrected = corrected_rates(audit, marks)
    checked = {name for name, system in audit.outputs.items() if system.known.any()}
    figures = {name: measured.pooled[ERROR_RATE] for name, measured in audit.metrics.items()}
    if checked and checked <= set(corrected.rates):
        figures |= {name: estimate.rate for name, estimate in corrected.rates.items()}
        found = _of_all(audit, CORRECTED_RATE, figures, partial(_corrected_lead, corrected))
    else:
        is_wrong = {
            name: np.where(system.known, system.failed, np.nan)
            for name, system in audit.outputs.items()
        }
        found = _of_all(audit, ERROR_RATE, figures, partial(_lead_in_errors, is_wrong))
    return found._replace(basis=_basis(audit, corrected, found.metric))


def _lead_in_errors(is_wrong: Mapping[str, np.ndarray], leader: str, rival: str) -> _Lead:
    """Compare two systems' verdicts on the rows that both have, by McNemar's exact test.

    `is_wrong` has 1, 0 or NaN for each row.
    """
    ours, theirs = is_wrong[leader], is_wrong[rival]
    shared = ~np.isnan(ours + theirs)
    if not shared.any():
        return _Lead(leader, rival, (np.nan, np.nan), metrics.UNDEFINED, 1.0, 0)
    our_errors, their_errors = ours[shared], theirs[shared]
    gaps = their_errors - our_errors
    p = paired_p(np.flatnonzero(our_errors), np.flatnonzero(their_errors))
    gap, p = metrics.cautious(metrics.student(gaps).within(-1, 1), p, int((gaps != 0).sum()))
    figures = float(our_errors.mean()), float(their_errors.mean())
    is_on_fewer_rows = bool((np.isnan(ours) != np.isnan(theirs)).any())
    return _Lead(leader, rival, figures, gap, p, len(gaps), is_on_fewer_rows)


def _corrected_lead(corrected: CorrectedRates, leader: str, rival: str) -> _Lead:
    if leader in corrected.complete and rival in corrected.complete:  # nothing is estimated
        return _lead_in_errors(corrected.complete, leader, rival)
    ours, theirs = corrected.rates[leader], corrected.rates[rival]
    gap = prediction_powered.difference(theirs, ours)
    figures = ours.rate.value, theirs.rate.value
    rows = min(ours.labels, theirs.labels)
    return _Lead(leader, rival, figures, gap, prediction_powered.p_value(gap), rows)


def _lead_against_gold(audit: Audit, leader: str, rival: str) -> _Lead:
    ours, theirs = audit.systems[leader], audit.systems[rival]
    is_turned = any((test.first, test.second) == (rival, leader) for test in audit.paired_tests)
    if is_turned:  # a test that is stored takes no resampling
        test = audit.paired_test(rival, leader)
        gap = test.difference.negated()
    else:
        test = audit.paired_test(leader, rival)
        gap = test.difference
    if test.p is None:
        return _Lead(leader, rival, (np.nan, np.nan), metrics.UNDEFINED, 1.0, test.n)
    rows = np.flatnonzero(ours.known & theirs.known)
    each_once = np.ones((len(rows), 1))
    our_figure = float(ours.metrics_on(rows)[test.metric](each_once)[0])
    figures = our_figure, our_figure - gap.value
    is_on_fewer_rows = bool((ours.known != theirs.known).any())
    return _Lead(leader, rival, figures, gap, test.p, test.n, is_on_fewer_rows)


def _of_all(
    audit: Audit, metric: str, figures: dict[str, Estimate], compare: Callable[[str, str], _Lead]
) -> Conclusion:
    """Return the conclusion on all systems. Those without a figure are named, and left out."""
    names = [name for name, figure in figures.items() if not np.isnan(figure.value)]
    lacking = [name for name in figures if name not in names]
    what_lacks = "no output can be checked" if metric in _WHO_FINDS else "the figure is undefined"
    if not names:
        return Conclusion("There is no result", f"{what_lacks} for {_listed(lacking)}", metric)
    if len(names) == 1:
        found = _of_one(names[0], metric, figures[names[0]], audit.metrics[names[0]].n)
    else:
        names.sort(key=lambda name: figures[name].value, reverse=metric not in _WHO_FINDS)
        leads = _leads_of_the_best(names, cache(compare))
        found = _of_two(leads[0], metric) if len(leads) == 1 else _of_several(leads, metric)
    if lacking:
        return found._replace(evidence=f"{found.evidence}; {what_lacks} for {_listed(lacking)}")
    return found


def _leads_of_the_best(ranked: list[str], compare: Callable[[str, str], _Lead]) -> list[_Lead]:
    """Return the best system's lead over each other one.

    On the rows that two systems share, their order may be another than that of their figures.
    """
    best = ranked[0]
    for challenger in ranked[1:]:
        if compare(best, challenger).gap.value < -_SAME:
            best = challenger
    return [compare(best, rival) for rival in ranked if rival != best]


def _of_one(name: str, metric: str, figure: Estimate, rows: int) -> Conclusion:
    (value,) = _written(metric, [figure.value])
    if metric == CORRECTED_RATE:
        claim = f"People would find {value} of the outputs of {name} wrong"
    elif metric == ERROR_RATE:
        claim = f"semsim finds {value} of the outputs of {name} wrong"
    else:
        claim = f"Against the gold, {name} has {_titled(metric, value)}"
    low, high = _written(metric, [figure.low, figure.high])
    evidence = f"with {counted(rows, 'row')}, the 95% interval runs from {low} to {high}"
    return Conclusion(claim, evidence, metric)


def _of_two(lead: _Lead, metric: str) -> Conclusion:
    evidence = _evidence(lead, metric)
    if lead.is_clear:
        claim = f"{lead.leader} is better than {lead.rival}"
        return Conclusion(claim, evidence, metric, lead.leader)
    if lead.rows < FEWEST_ROWS:
        claim = "There are too few rows to say which system is better"
    elif abs(lead.gap.value) < _SAME:
        claim = f"{lead.leader} and {lead.rival} are level"
    else:
        claim = f"Neither {lead.leader} nor {lead.rival} is shown to be better"
    return Conclusion(claim, evidence, metric)


def _of_several(leads: Sequence[_Lead], metric: str) -> Conclusion:
    """Return the conclusion on three systems or more, with the figures of the closest two.

    The best must be clearly ahead of every other, which needs no correction for several tests.
    To say that it is ahead of some does, so there the level is shared among all pairs.
    """
    count = len(leads) + 1
    closest = min(leads, key=lambda lead: (lead.is_clear, lead.rows < FEWEST_ROWS, lead.gap.value))
    evidence = _evidence(closest, metric)
    if closest.is_clear:
        claim = f"{closest.leader} is the best of the {count} systems"
        return Conclusion(claim, evidence, metric, closest.leader)
    if all(lead.rows < FEWEST_ROWS for lead in leads):
        claim = f"There are too few rows to say which of the {count} systems is the best"
        return Conclusion(claim, evidence, metric)
    level = SIGNIFICANCE / (count * (count - 1) / 2)
    if beaten := [lead.rival for lead in leads if lead.is_clear and lead.p < level]:
        evidence += f"; {closest.leader} is better than {_listed(beaten)}"
    return Conclusion(f"None of the {count} systems is shown to be the best", evidence, metric)


def _evidence(lead: _Lead, metric: str) -> str:
    """Return both systems' figures, and whether chance could explain the gap between them."""
    if np.isnan(lead.gap.value):
        shared = counted(lead.rows, "row")
        return f"{lead.leader} and {lead.rival} cannot be compared on the {shared} that they share"
    ours, theirs = _written(metric, lead.figures)
    if metric in _WHO_FINDS:
        figures = (
            f"{_WHO_FINDS[metric]} {ours} of the outputs of {lead.leader} wrong "
            f"and {theirs} of those of {lead.rival}"
        )
    else:
        titled = _titled(metric, ours)
        figures = f"against the gold, {lead.leader} has {titled} and {lead.rival} {theirs}"
    if lead.is_on_fewer_rows:
        figures = f"on the {counted(lead.rows, 'row')} that both have, {figures}"
    if lead.rows < FEWEST_ROWS:
        return f"{figures}, but a test takes {FEWEST_ROWS} rows, and this has {lead.rows}"
    interval = f"95% interval {_gap_in_words(metric, lead.gap)}"
    if abs(lead.gap.value) < _SAME:
        return f"{figures}, though more rows could show a gap ({interval})"
    if lead.is_clear:
        return f"{figures}, a gap too large for chance ({interval})"
    return f"{figures}, a gap that could be chance ({interval})"


def _written(metric: str, values: Sequence[float]) -> list[str]:
    """Return the figures with enough digits to tell them from each other, and from 0% and 100%."""
    is_share = metric != "pearson"
    distinct = {round(value, 9) for value in values} | ({0.0, 1.0} if is_share else set())
    spec = ""
    for digits in range(0 if is_share else 2, _MOST_DIGITS + 1):
        spec = f"z.{digits}{'%' if is_share else 'f'}"
        if len({format(value, spec) for value in distinct}) == len(distinct):
            break
    return [format(value, spec) for value in values]


def _titled(metric: str, figure: str) -> str:
    return f"an accuracy of {figure}" if metric == "accuracy" else f"a correlation of {figure}"


def _gap_in_words(metric: str, gap: Estimate) -> str:
    if metric == "pearson":
        return f"{gap.low:z.3f} to {gap.high:z.3f}"
    low, high = (100 * end for end in (gap.low, gap.high))
    ends = [f"{end:z.1g}" if abs(end) < 1 else f"{end:.0f}" for end in (low, high)]
    return f"{ends[0]} to {ends[1]} points"


def _listed(names: Sequence[str]) -> str:
    return names[0] if len(names) == 1 else f"{', '.join(names[:-1])} and {names[-1]}"


def _basis(audit: ReferenceAudit, corrected: CorrectedRates, metric: str) -> str:
    if metric == CORRECTED_RATE:
        judged = sum(estimate.labels for estimate in corrected.rates.values())
        if judged == sum(measured.n for measured in audit.metrics.values()):
            return f"This rests on the verdicts given for all {judged:,} outputs, not on semsim's."
        return f"semsim's verdicts are corrected by people's on {judged:,} random outputs."
    sentences = ["This rests on semsim's verdicts alone, and semsim makes mistakes too."]
    sentences += corrected.remarks
    if corrected.rates:
        if unjudged := [name for name in audit.outputs if name not in corrected.rates]:
            sentences.append(f"Corrected rates decide once there is one for {_listed(unjudged)}.")
    elif not all(map(is_binary, audit.ratings.values())):
        sentences.append("People's ratings do not correct it, since they are not yes or no.")
    return " ".join(sentences)
