"""People's verdicts on a random sample of the outputs, and the failure rates that they give."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

import numpy as np

from semsim.workflows.evaluation import prediction_powered
from semsim.workflows.evaluation.audit import ReferenceAudit
from semsim.workflows.evaluation.metrics import Estimate
from semsim.workflows.evaluation.prediction_powered import FEWEST_LABELS, CorrectedRate
from semsim.workflows.tables.judgements import is_binary

Sample = Mapping[tuple[int, str], bool | None]
"""By row and system, whether the output is right; None if the person could not tell."""


class CorrectedRates(NamedTuple):
    rates: dict[str, CorrectedRate]
    differences: dict[tuple[str, str], Estimate]
    """A system's rate less the baseline's."""
    remarks: list[str]
    """Why a system that people judged has no rate."""


def _from_the_file(audit: ReferenceAudit, name: str) -> tuple[np.ndarray, str]:
    """1 for wrong and 0 for right, or no labels and the reason."""
    system, column = audit.outputs[name], audit.roles.ratings.get(name)
    none, ratings = np.full(len(system.known), np.nan), audit.ratings.get(system.pair)
    if ratings is None or not is_binary(ratings):
        return none, ""
    if any(own.texts == name and own.is_reversed for own in audit.agreements):
        return none, f"“{column}” seems to say yes to the wrong outputs"
    if np.isnan(ratings[system.known]).any():
        if not audit.roles.is_sample_random:
            return none, f"the rows judged in “{column}” were not drawn at random"
        if not prediction_powered.could_be_random(system.risks, ratings):
            return none, f"the rows judged in “{column}” are too unlike the rest to be random"
    return 1 - ratings, ""


def corrected_rates(audit: ReferenceAudit, sample: Sample) -> CorrectedRates:
    rates, remarks = {}, []
    for name, system in audit.outputs.items():
        labels, objection = _from_the_file(audit, name)
        for (row, own), is_right in sample.items():
            if own == name and is_right is not None:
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
    """In a random order that nobody can choose. A row's outputs follow each other, shuffled."""
    rng, given = (
        np.random.default_rng(seed),
        {n: _from_the_file(audit, n)[0] for n in audit.outputs},
    )
    for row in rng.permutation(len(audit.records)).tolist():
        for name in rng.permutation(np.array(list(audit.outputs), object)):
            is_open = np.isnan(given[name][row]) and (row, name) not in sample
            if is_open and audit.outputs[name].known[row]:
                yield row, name
