import pandas as pd
import pytest

import semsim
from corpora import datasets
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


def test_a_row_without_its_texts_is_in_no_metrics():
    rows = [*FRAME[:5].to_numpy().tolist(), ["Total", "", 99, "", 99, 99]]
    given = pd.DataFrame(rows, columns=PLANTED_HEADER)
    evaluation = semsim.evaluate(given, systems="weak", by="topic")
    assert evaluation.systems == semsim.evaluate(given[:5], systems="weak", by="topic").systems
    assert evaluation.warnings[0].endswith("are in no system's metrics (row 6).")


@pytest.mark.parametrize("gold", [[True, False], ["Yes", "no"], ["1.0", "0.0"], [1, 0]], ids=str)
@pytest.mark.parametrize("said", [["TRUE", "FALSE"], [1, 0], [0.9, 0.2]], ids=str)
def test_yes_and_no_however_they_are_spelt(gold, said):
    given = FRAME[:5].assign(gold=[*gold, *gold, "-"], weak=[*said, said[1], said[1], said[0]])
    found = semsim.evaluate(given, systems="weak").systems["weak"]
    assert (found["n"], found["accuracy"], found["auc"]) == (4, 0.75, 0.75)


def test_a_dash_is_no_label():
    given = FRAME[:4].assign(gold=["cat", "dog", "-", "none"], weak=["cat", "dog", "cat", "cat"])
    found = semsim.evaluate(given, systems="weak").systems["weak"]
    assert (found["n"], found["accuracy"]) == (3, pytest.approx(2 / 3))


def test_a_baseline_of_scores():
    evaluation = semsim.evaluate(FRAME[:60], baseline="steady", systems="weak")
    assert evaluation.failures[0].startswith("weak is worse than the baseline steady")
    with pytest.raises(semsim.SemsimError, match="for generated text"):
        semsim.evaluate(FRAME, systems="weak", fail_on="critical")
