import re

import numpy as np
import pytest

import semsim
from semsim.core.encoding import Encoding
from semsim.errors import SemsimWarning
from semsim.lang.common import tidying
from semsim.networks.minilm import DIMENSIONS, MiniLM
from semsim.pipeline.scoring import models
from semsim.pipeline.scoring.models import files
from semsim.pipeline.scoring.models.loading import SHIPPED_FOLDER
from tests.samples import graded_pairs


def same_vectors(text):
    vectors = np.full((len(text.words), DIMENSIONS), DIMENSIONS**-0.5, np.float32)
    return Encoding(vectors, vectors)


def test_loading_names_the_features_that_changed_code_has_moved(tmp_path, monkeypatch, recwarn):
    model = semsim.train(graded_pairs(40), "contextual")
    model.save(tmp_path / "unchanged")
    model.save(tmp_path / "moved")
    semsim.load_model(tmp_path / "unchanged")
    assert not [warning for warning in recwarn if warning.category is SemsimWarning]

    monkeypatch.setattr(MiniLM, "encode", lambda self, texts: list(map(same_vectors, texts)))
    with pytest.warns(
        SemsimWarning, match="computes .*sentence_cosine.* otherwise.*Train it again"
    ):
        semsim.load_model(tmp_path / "moved")


@pytest.mark.parametrize("name", [*models.SHIPPED, "fast/reader", "fast/support", "fast/answer"])
def test_the_shipped_models_features_have_not_moved(name):
    path = SHIPPED_FOLDER / f"{name}.semsim"
    _, stored = files.read(path)
    assert len(stored.values) > 10
    assert models.load(path).drifted_measures(stored) == []


def test_a_change_in_how_text_is_tidied_is_noticed(monkeypatch):
    _, stored = files.read(SHIPPED_FOLDER / "ukp.semsim")
    monkeypatch.setattr(tidying, "EMPHASIS", re.compile("(?!)"))
    monkeypatch.setattr(tidying, "_ODD_RUN", re.compile("(?!)"))
    assert "greedy_string_tiling" in models.load("ukp").drifted_measures(stored)
