"""People's verdicts on a random sample of the outputs, and the failure rates that they give."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

import numpy as np

from semsim.workflows.evaluation import prediction_powered
from semsim.workflows.evaluation.audit import ReferenceAudit
from semsim.workflows.evaluation.prediction_powered import FEWEST_LABELS, CorrectedRate
from semsim.workflows.metrics import Estimate
from semsim.workflows.tables.judgements import is_binary

Sample = Mapping[tuple[int, str], bool | None]
"""By row and system, whether the output is right; None if the person could not tell."""


class CorrectedRates(NamedTuple):
    """The failure rates by system, corrected by people's verdicts."""

    rates: dict[str, CorrectedRate]
    differences: dict[tuple[str, str], Estimate]
    """A system's rate less the baseline's."""
    remarks: list[str]
    """Why a system that people judged has no rate."""


def _from_the_file(audit: ReferenceAudit, name: str) -> tuple[np.ndarray, str]:
    """Return the file's labels of a system, 1 for wrong and 0 for right, and any objection.

    Where there is an objection, all the labels are NaN.
    """
    system = audit.outputs[name]
    column = audit.roles.ratings.get(name)
    ratings = audit.ratings.get(system.pair)
    no_labels = np.full(len(system.known), np.nan)
    if ratings is None or not is_binary(ratings):
        return no_labels, ""
    if any(judge.texts == name and judge.is_reversed for judge in audit.agreements):
        return no_labels, f"“{column}” seems to say yes to the wrong outputs"
    if np.isnan(ratings[system.known]).any():
        if not audit.roles.is_sample_random:
            return no_labels, f"the rows judged in “{column}” were not drawn at random"
        if not prediction_powered.could_be_random(system.risks, ratings):
            return no_labels, f"the rows judged in “{column}” are too unlike the rest to be random"
    return 1 - ratings, ""


def corrected_rates(audit: ReferenceAudit, sample: Sample) -> CorrectedRates:
    """Return the rates that the file's labels and the sample's verdicts give together."""
    rates = {}
    remarks = []
    for name, system in audit.outputs.items():
        labels, objection = _from_the_file(audit, name)
        for (row, judged_system), is_right in sample.items():
            if judged_system == name and is_right is not None:
                labels[row] = not is_right
        if rate := prediction_powered.corrected_rate(system.risks, labels):
            rates[name] = rate
        elif count := int((~np.isnan(labels)).sum()):
            objection = objection or f"it takes {FEWEST_LABELS} judged rows, and there are {count}"
        if objection and not rate:
            remarks.append(f"{name} has no corrected failure rate: {objection}.")
    baseline = audit.baseline or ""
    differences = {
        (name, baseline): prediction_powered.difference(rate, rates[baseline])
        for name, rate in rates.items()
        if baseline in rates and name != baseline
    }
    return CorrectedRates(rates, differences, remarks)


def still_to_judge(audit: ReferenceAudit, sample: Sample, seed: int) -> Iterator[tuple[int, str]]:
    """Yield the row and the system of each output without a verdict, in a random order.

    Nobody can choose that order. A row's outputs follow each other, shuffled.
    """
    rng = np.random.default_rng(seed)
    labels = {name: _from_the_file(audit, name)[0] for name in audit.outputs}
    for row in rng.permutation(len(audit.records)).tolist():
        for name in rng.permutation(np.array(list(audit.outputs), object)):
            is_open = np.isnan(labels[name][row]) and (row, name) not in sample
            if is_open and audit.outputs[name].known[row]:
                yield row, name
