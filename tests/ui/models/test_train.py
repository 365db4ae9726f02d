from unittest.mock import patch

import pytest
from streamlit.testing.v1 import AppTest

import semsim
from semsim.pipeline.scoring.models import files
from semsim.pipeline.scoring.models.loading import SHIPPED_FOLDER
from semsim.resources.archive import read_archive, write_archive
from semsim.ui import first_run
from tests.samples import ENTAILMENT_HEADER, ROOT, entailment_pairs, graded_pairs, write_tsv
from tests.ui.pages import labelled, open_page, run, shown

TABLE, MODEL = 0, 1


@pytest.fixture
def app():
    return open_page("semsim.ui.models.train")


def upload(app, which, path):
    return run(app.file_uploader[which].set_value((path.name, path.read_bytes(), "text/plain")))


def train(app):
    run(labelled(app.button, "Train on").click())
    app.session_state["training"].work.wait()
    return shown(run(app))


def test_entailment_labels_from_the_upload_to_another_visit(app, tmp_path):
    rows = [("A dog.", "", "neutral"), *entailment_pairs(30), *[("A dog.", "A cat.", "")] * 2]
    said = shown(upload(app, TABLE, write_tsv(tmp_path / "nli.tsv", rows, ENTAILMENT_HEADER)))
    assert "Left out: 3 of 33 rows" in said
    assert "Row 1: Text B is empty" in said and "Rows 32, 33: It has no gold." in said
    assert "Cross-validation: accuracy" in train(app)

    assert labelled(app.selectbox, "Recipe").options[0] == "General and quick"
    run(labelled(app.selectbox, "Recipe").set_value("ukp"))
    assert any("learns from shared strings" in caption.value for caption in app.caption)
    assert "Cross-validation" not in shown(app)
    assert "Your own contextual model, trained on 30 rows of nli.tsv" in shown(app)
    assert "Cross-validation" in shown(
        run(labelled(app.selectbox, "Recipe").set_value("contextual"))
    )
    upload(app, TABLE, write_tsv(tmp_path / "nli.tsv", entailment_pairs(27), ENTAILMENT_HEADER))
    assert "Cross-validation" not in shown(app) and "Left out" not in shown(app)

    (saved := tmp_path / "kept.semsim").write_bytes(app.session_state["own model's file"].content)
    later = upload(open_page("semsim.ui.models.train"), MODEL, saved)
    assert "uploaded as kept.semsim" in shown(later)
    pair = "The cook buys a hat.", "The cook does not buy a hat."
    before, after = (
        semsim.compare(*pair, visit.session_state["own model"]) for visit in (app, later)
    )
    assert (after.label, after.score) == ("contradiction", before.score)


def test_an_error_goes_with_the_file_that_caused_it(app, tmp_path):
    upload(app, TABLE, write_tsv(tmp_path / "few.tsv", graded_pairs(5)))
    assert "at least 20 pairs" in train(app)
    upload(app, TABLE, write_tsv(tmp_path / "more.tsv", graded_pairs(40)))
    assert "at least 20 pairs" not in shown(app)


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        (None, "mine.semsim is damaged, or is not a semsim model"),
        ({"own_resources": {"form-vectors": {"path": "v.txt", "sha256": "0"}}}, "of its own"),
        ({"measures": ["telepathy"]}, "mine.semsim needs telepathy. Upgrade"),
    ],
)
def test_a_model_file_that_cannot_be_used(app, tmp_path, changes, message):
    (path := tmp_path / "mine.semsim").write_text("a,b")
    if changes:
        content = read_archive(SHIPPED_FOLDER / "phrase-word.semsim", "model", files.FORMAT)
        write_archive(path, "model", files.FORMAT, content | changes)
    assert message in shown(upload(app, MODEL, path))
    assert "own model" not in app.session_state


def test_a_second_model_is_taken_up_without_a_look_at_its_tab(app, tmp_path):
    upload(app, TABLE, write_tsv(tmp_path / "pairs.tsv", graded_pairs(24)))
    train(app)
    run(labelled(app.selectbox, "Recipe").set_value("ukp"))
    run(labelled(app.button, "Train on").click())
    (second := app.session_state["training"]).work.wait()
    compare = AppTest.from_file(ROOT / "app.py", default_timeout=120)
    compare.session_state["own model"], second.is_collected = app.session_state["own model"], False
    compare.session_state["training"] = second
    with patch.object(first_run, "is_ready", lambda: True):
        assert run(compare).session_state["own model"] is second.work.result().model
