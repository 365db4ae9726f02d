import json
import pickle
import zipfile
from pathlib import Path

import numpy as np
import pytest

import semsim
from semsim.errors import ModelError, SemsimWarning
from semsim.pipeline.scoring.models.files import FORMAT
from semsim.resources.archive import read_archive, write_archive
from tests.samples import graded_pairs, write_tsv

ROWS = graded_pairs(60)
SAME, OTHER = ("The cook buys a hat.",) * 2, ("The cook buys a hat.", "The judge finds a coin.")


@pytest.fixture(scope="module")
def model():
    return semsim.train(ROWS, "ukp", measures="word-ngrams,character_3grams")


@pytest.mark.parametrize("recipe", ["contextual", "semantiklue", "semantiklue-experimental", "ukp"])
def test_train_on_any_scale_save_and_use(run, tmp_path, recipe):
    data = write_tsv(tmp_path / "pairs.tsv", [(a, b, 10 + 30 * gold) for a, b, gold in ROWS])
    status, out, _ = run("train", data, "--recipe", recipe, "-o", tmp_path / "own")
    assert status == 0 and "5-fold cross-validation: Pearson's r" in out
    same, other = (
        json.loads(run("compare", *pair, "--model", tmp_path / "own", "--json")[1])
        for pair in (SAME, OTHER)
    )
    assert same["scale"] == [10, 100]
    assert same["score"] > other["score"] + 20


def test_labels():
    rows = [(a, b, "Same" if gold == 3 else "different") for a, b, gold in ROWS]
    model = semsim.train(rows, "semantiklue", measures=["simple"])
    assert model.card["cross_validation"]["accuracy"] > 0.95
    assert [semsim.compare(*pair, model).label for pair in (SAME, OTHER)] == ["same", "different"]


def test_cross_validation_finds_nothing_in_noise():
    noise = np.random.default_rng(0).uniform(0, 5, 120)
    rows = [(a, b, gold) for (a, b, _), gold in zip(graded_pairs(120), noise, strict=True)]
    assert semsim.train(rows * 2, "ukp").card["cross_validation"]["pearson"] < 0.25


def test_rows_that_cannot_be_used_are_counted():
    with pytest.warns(SemsimWarning, match="Left out 2 of 62 rows. The first is row 61: Text B"):
        semsim.train([*ROWS, ("a", "", 1), ("a", "b", "")], "ukp", measures="jaro")


@pytest.mark.parametrize(
    ("rows", "options", "message"),
    [
        (ROWS[:5], {}, "at least 20 pairs"),
        (ROWS[:4] * 10, {}, "at least 20 different pairs"),
        ([(a, b, 2) for a, b, _ in ROWS], {}, "same gold"),
        ([(a, b, a + b) for a, b, _ in ROWS], {}, "different labels"),
        ([*ROWS, ("a", "b", "high")], {}, 'row 61 has "high"'),
        ([row[:2] for row in ROWS], {}, 'no column "gold"'),
        (ROWS, {"scale": (0, 1)}, "outside the scale"),
        (ROWS, {"measures": "jarro"}, "Did you mean: jaro"),
        (ROWS, {"recipe": "upk"}, "ukp-run2"),
        (ROWS, {"resources": {"form-vectors": "gone.txt"}}, "gone.txt"),
    ],
)
def test_bad_training_input(rows, options, message):
    with pytest.raises(semsim.SemsimError, match=message):
        semsim.train(rows, **{"recipe": "ukp", **options})


def test_a_saved_model_scores_as_before(model, tmp_path):
    model.save(tmp_path / "own")
    assert semsim.compare(*OTHER, tmp_path / "own").score == semsim.compare(*OTHER, model).score


def test_damage_anywhere_in_a_file_is_an_error_or_harmless(model, tmp_path):
    model.save(tmp_path / "whole")
    whole, expected = (tmp_path / "whole").read_bytes(), semsim.compare(*OTHER, model).score
    refused = 0
    for place in range(0, len(whole), 97):
        for name, content in (
            ("cut", whole[:place]),
            ("flip", whole[:place] + b"\xa5" + whole[place + 1 :]),
        ):
            path = tmp_path / f"{name}{place}"
            path.write_bytes(content)
            try:
                assert semsim.compare(*OTHER, path).score == expected
            except ModelError:
                refused += 1
    assert refused > len(whole) / 97


class Trap:
    def __init__(self, path):
        self.path = path

    def __reduce__(self):
        return Path.touch, (self.path,)


def test_loading_runs_no_code(tmp_path):
    trap = Trap(tmp_path / "sprung")
    (tmp_path / "pickle").write_bytes(pickle.dumps(trap))
    with zipfile.ZipFile(tmp_path / "zip", "w") as archive:
        archive.writestr("content.json", '{"kind": "model", "format": 1, "x": {"$array": "0"}}')
        with archive.open("0.npy", "w") as file:
            np.save(file, np.array([trap]), allow_pickle=True)
    for name in ("pickle", "zip"):
        with pytest.raises(ModelError, match="damaged"):
            semsim.load_model(tmp_path / name)
    assert not trap.path.exists()


def test_a_newer_format_asks_for_an_upgrade(model, tmp_path):
    model.save(tmp_path / "own")
    write_archive(tmp_path / "own", "model", 99, read_archive(tmp_path / "own", "model", FORMAT))
    with pytest.raises(ModelError, match="Upgrade"):
        semsim.load_model(tmp_path / "own")
