import numpy as np
import pytest

import semsim
from semsim.pipeline.measures import MEASURES
from semsim.pipeline.scoring import models
from semsim.pipeline.scoring.models.ablation import retrained
from semsim.pipeline.scoring.models.shapes import shapes


def test_retraining_on_all_families_gives_the_shipped_model():
    shipped = models.load("contextual")
    model, accuracy, _ = retrained(
        frozenset(MEASURES[name].family.name for name in shipped.measures)
    )
    pair = ("A man sings.", "A woman is singing loudly.")
    assert semsim.compare(*pair, model).score == pytest.approx(
        semsim.compare(*pair, shipped).score, abs=0.03
    )
    assert accuracy > retrained(frozenset({"simple"}))[1] + 0.1


@pytest.mark.parametrize("name", ["contextual", "semantiklue", "ukp"])
def test_shapes_pass_through_the_pair(name):
    model = models.load(name)
    for shape in shapes(model, model.features(model.read([("A dog barks.", "A cat purrs.")]))[0]):
        assert np.interp(shape.current, shape.values, shape.effects) == pytest.approx(0, abs=1e-9)
