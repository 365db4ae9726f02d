"""A kind that is newer than a model still costs its points."""

from dataclasses import replace

import pytest

from semsim.core.difference import KINDS
from semsim.pipeline.scoring import models
from semsim.pipeline.scoring.comparison import Comparison, breakdown, total

PAIR = "The ferry leaves Dover on Sundays.", "The ferry leaves Calais on Sundays."


@pytest.mark.parametrize("name", ["reader", "contextual"])
def test_a_kind_that_the_model_never_knew_is_priced_as_a_replacement(name):
    model = models.load(name)
    kept = [k for k, measure in enumerate(model.measures) if not measure.startswith("entity_")]
    predictor = model.predictor
    curves = {part: [getattr(predictor, part)[k] for k in kept] for part in ("knots", "heights")}
    older = replace(
        model,
        measures=tuple(model.measures[k] for k in kept),
        predictor=replace(predictor, **curves),
        known_kinds=tuple(kind for kind in KINDS if kind != "entity"),
    )
    comparison = Comparison.of(*PAIR, older)
    (found,), explanation = comparison.differences, comparison.explanation
    assert found.kind == "entity" and found.cost > 0.1
    shown = explanation.baseline + sum(map(total, breakdown(comparison).values()))
    assert shown == pytest.approx(explanation.score, abs=0.011)
    if name == "reader":
        assert explanation.score == pytest.approx(Comparison.of(*PAIR, model).explanation.score)
