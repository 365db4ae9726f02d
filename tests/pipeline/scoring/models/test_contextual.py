import numpy as np
import pytest

import semsim
from semsim.pipeline.measures import MEASURES
from semsim.pipeline.scoring import models


def test_the_words_contributions_add_up_to_the_cosines():
    result = semsim.compare(
        "A man plays a guitar.", "A man plays a violin in a submarine.", "contextual"
    )
    parts = result.word_contributions
    meaning = sum(c.contribution for c in result.contributions if c.family == "meaning")
    assert sum(parts["a"] + parts["b"]) == pytest.approx(meaning, abs=1e-5)
    assert parts["b"][result.words["b"].index("submarine")] < 0 < parts["b"][1]


def test_every_shape_is_monotone_in_its_measures_direction():
    model = models.load("contextual")
    for name, heights in zip(model.measures, model.predictor.heights, strict=True):
        assert (np.diff(heights) * (MEASURES[name].direction or 1) >= -1e-12).all(), name
