import pytest

import semsim
from semsim.errors import SemsimWarning
from semsim.lang.en.rules import detection
from tests.samples import graded_pairs


def test_loading_names_the_features_that_a_changed_rule_has_moved(tmp_path, monkeypatch, recwarn):
    model = semsim.train(graded_pairs(40), "contextual")
    model.save(tmp_path / "unchanged")
    model.save(tmp_path / "moved")
    semsim.load_model(tmp_path / "unchanged")
    assert not [warning for warning in recwarn if warning.category is SemsimWarning]

    monkeypatch.setattr(detection, "swapped_roles", lambda a, b: [])
    with pytest.warns(SemsimWarning, match="computes roles_difference otherwise.*Train it again"):
        semsim.load_model(tmp_path / "moved")
