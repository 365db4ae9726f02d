import numpy as np
import pytest

from semsim.errors import InputError
from semsim.workflows.tables.judgements import Gold

SCORES, LARGE = Gold(np.array([1.0, 3.8]), []), Gold(np.array([12.0, 90_000]), [])
YES_NO = Gold(np.array([0.0, 1.0]), ["false", "true"])
LABELS = Gold(np.array(["neutral", "entailment"]), ["entailment", "neutral"])


@pytest.mark.parametrize(
    ("gold", "typed", "value"),
    [
        (SCORES, "5", 5),
        (SCORES, " 0,5", 0.5),
        (LARGE, "62500", 62_500),
        (YES_NO, "Yes", 1),
        (LABELS, "Neutral", "neutral"),
        (LABELS, "-", ""),
    ],
)
def test_a_correction_that_fits(gold, typed, value):
    assert gold.read(typed) == value


@pytest.mark.parametrize(
    ("gold", "typed", "remedy"),
    [
        (SCORES, "45", "from 0 to 5"),
        (SCORES, "62,500", "from 0 to 5"),
        (SCORES, "-1", "from 0 to 5"),
        (LARGE, "62,500", "without the comma"),
        (YES_NO, "0.5", "false or true"),
        (LABELS, "nuetral", "entailment, neutral"),
    ],
)
def test_a_correction_that_does_not(gold, typed, remedy):
    with pytest.raises(InputError, match=remedy):
        gold.read(typed)
