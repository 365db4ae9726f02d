import pandas as pd
import pytest

import semsim
from benchmarks import datasets
from tests.samples import PLANTED_HEADER, planted

FRAME = pd.DataFrame(planted(), columns=PLANTED_HEADER)


def test_labels():
    frame = FRAME[:4].assign(gold=["Yes", "yes", "no", "no"], weak=["yes", "no", "no", ""])
    found = semsim.evaluate(frame, systems="weak").systems["weak"]
    assert (found["n"], found["accuracy"]) == (3, pytest.approx(2 / 3))
    assert found["confusion"] == {"no": {"no": 1, "yes": 0}, "yes": {"no": 1, "yes": 1}}


def test_training_pairs_are_counted():
    seen = [(b.upper(), a, 4) for _, a, b, _ in datasets.minimal_pairs("train")[:2]]
    (warning,) = semsim.evaluate([*seen, ("A dog.", "A cat.", 1)], "contextual").warnings
    assert warning.startswith("2 of 3 rows were in the training data")
