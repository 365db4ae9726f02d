"""The random sample that people judge, and the corrected error rates that it gives."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from semsim.workflows.evaluation import prediction_powered, verdicts
from semsim.workflows.evaluation.audit import ReferenceAudit
from semsim.workflows.evaluation.candidates import NO_ROWS
from semsim.workflows.evaluation.marks import Marks, Output, Sample
from semsim.workflows.evaluation.prediction_powered import FEWEST_LABELS, CorrectedRate
from semsim.workflows.evaluation.profiles import CORRECTED, ProfileRow
from semsim.workflows.metrics import UNDEFINED


class CorrectedRates(NamedTuple):
    """The error rates by system, corrected by people's verdicts."""

    rates: dict[str, CorrectedRate]
    remarks: list[str]
    """Why a system that people judged has no rate."""
    complete: dict[str, np.ndarray]
    """For each system that was judged in full: 1 for wrong, 0 for right, NaN for no output."""


def is_partly_judged(audit: ReferenceAudit, name: str) -> bool:
    """Return whether the file has verdicts on some of a system's outputs, but not on all."""
    is_open = np.isnan(verdicts.in_the_file(audit, name)[audit.outputs[name].known])
    return bool(is_open.any() and not is_open.all())


def _objection(audit: ReferenceAudit, name: str) -> str:
    """Return why the file's verdicts on a system are no random sample, or an empty string."""
    column = audit.roles.ratings.get(name)
    if verdicts.is_reversed(audit, name):
        return f"“{column}” seems to say yes to the wrong outputs"
    if not is_partly_judged(audit, name):
        return ""
    if audit.roles.is_sample_random is None:
        return "nobody has said whether the judged rows were drawn at random"
    if not audit.roles.is_sample_random:
        return "the judged rows were not drawn at random"
    given = verdicts.in_the_file(audit, name)
    if not prediction_powered.could_be_random(audit.outputs[name].risks, given):
        return "the judged rows are too unlike the rest to be random"
    return ""


def _random_in_the_file(audit: ReferenceAudit, name: str) -> np.ndarray:
    """Return the file's verdicts on a system if they are a random sample, and else only NaN."""
    if _objection(audit, name):
        return np.full(len(audit.records), np.nan)
    return verdicts.in_the_file(audit, name)


def corrected_rates(audit: ReferenceAudit, marks: Marks) -> CorrectedRates:
    """Return the rates that the file's verdicts and the sample's give together."""
    rates = {}
    complete = {}
    without: dict[str, list[str]] = {}  # the systems that have no rate, by the reason
    for name, system in audit.outputs.items():
        objection = _objection(audit, name)
        # To change the verdict on a row that was picked does not make the row random.
        is_right = verdicts.overlaid(
            _random_in_the_file(audit, name), name, marks.sample if objection else marks.verdicts
        )
        if rate := prediction_powered.corrected_rate(system.risks, 1 - is_right):
            rates[name] = rate
            if rate.labels == system.known.sum():
                complete[name] = np.where(system.known, 1 - is_right, np.nan)
        elif count := int((~np.isnan(is_right[system.known])).sum()):
            objection = f"it takes {FEWEST_LABELS} judged outputs, and has {count}"
        if objection and not rate:
            without.setdefault(objection, []).append(name)
    remarks = [
        f"There is no corrected error rate for {', '.join(names)}: {reason}."
        for reason, names in without.items()
    ]
    return CorrectedRates(rates, remarks, complete)


def corrected_profiles(audit: ReferenceAudit, marks: Marks) -> dict[str, list[ProfileRow]]:
    """Return the error profiles, under a line of corrected error rates if a system has one."""
    rates = corrected_rates(audit, marks).rates
    if not rates:
        return audit.profiles
    profiles = {}
    for name, lines in audit.profiles.items():
        share = rates[name].rate if name in rates else UNDEFINED
        profiles[name] = [ProfileRow(CORRECTED, "", NO_ROWS, share), *lines]
    return profiles


def still_to_judge(audit: ReferenceAudit, sample: Sample, seed: int) -> Iterator[Output]:
    """Yield the row and the system of each output without a verdict, in a random order.

    Nobody can choose that order. A row's outputs follow each other, shuffled.
    """
    rng = np.random.default_rng(seed)
    given = {name: _random_in_the_file(audit, name) for name in audit.outputs}
    for row in rng.permutation(len(audit.records)).tolist():
        for name in rng.permutation(np.array(list(audit.outputs), object)):
            is_open = np.isnan(given[name][row]) and (row, name) not in sample
            if is_open and audit.outputs[name].known[row]:
                yield row, name
