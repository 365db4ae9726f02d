import numpy as np
import pandas as pd
import pytest

import semsim


def test_to_frame_of_scores():
    given = pd.DataFrame(
        [
            ("007", "It runs.", "It runs.", "5", "4.5"),
            ("008", "It runs.", "It does not run.", "1", "3"),
            ("009", "She has two cats.", "She has three cats.", "3", "2"),
            ("010", "It runs.", "", "2", ""),
        ],
        columns=["id", "text_a", "text_b", "gold", "mine"],
    )
    frame = semsim.evaluate(given, systems="mine").to_frame()
    added = ["semsim_score", "semsim_differences", "semsim_note", "mine_error", "semsim_error"]
    assert list(frame) == [*given, *added]
    assert frame[list(given)].to_numpy().tolist() == given.to_numpy().tolist()
    assert frame.mine_error.tolist() == pytest.approx([0.5, 2, 1, np.nan], nan_ok=True)
    assert frame.semsim_differences.tolist() == ["", "negation", "number", ""]
    assert frame.semsim_score[0] == 5 and np.isnan(frame.semsim_score[3])
    assert list(map(bool, frame.semsim_note)) == [False, False, False, True]


def test_to_frame_of_texts():
    given = pd.DataFrame({"reference": ["It runs."], "x": ["It runs."], "y": ["It does not run."]})
    (row,) = semsim.evaluate(given, a="reference", systems=["x", "y"]).to_frame().to_dict("records")
    assert row.pop("y_semsim_score") < row.pop("x_semsim_score") == 5
    assert min(row.pop("x_semsim_confidence"), row.pop("y_semsim_confidence")) > 0.8
    assert row == given.loc[0].to_dict() | {
        "x_semsim_passed": True,
        "y_semsim_passed": False,
        "x_semsim_differences": "",
        "x_semsim_note": "",
        "y_semsim_differences": "negation",
        "y_semsim_note": "",
    }
