import pytest

import semsim
from semsim import models
from semsim.differences import lexical_evidence
from semsim.errors import SemsimWarning
from semsim.models import files
from semsim.models.loading import SHIPPED_FOLDER
from tests.samples import graded_pairs


def test_loading_names_the_features_that_a_changed_rule_has_moved(tmp_path, monkeypatch, recwarn):
    model = semsim.train(graded_pairs(40), "contextual")
    model.save(tmp_path / "unchanged")
    model.save(tmp_path / "moved")
    semsim.load_model(tmp_path / "unchanged")
    assert not [warning for warning in recwarn if warning.category is SemsimWarning]

    monkeypatch.setattr(lexical_evidence, "swapped_roles", lambda a, b: [])
    with pytest.warns(SemsimWarning, match="computes roles_difference otherwise.*Train it again"):
        semsim.load_model(tmp_path / "moved")


@pytest.mark.parametrize("name", models.SHIPPED)
def test_the_shipped_models_features_have_not_moved(name):
    _, stored = files.read(SHIPPED_FOLDER / f"{name}.semsim")
    assert len(stored.values) > 10
    assert stored.moved_in(models.load(name).probe(stored.pairs)) == []
