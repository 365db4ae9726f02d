import json
import shutil
import subprocess

import numpy as np
import pytest

import semsim
from corpora import datasets
from semsim.pipeline.scoring import models
from tests.samples import long_text

PAIRS = [
    ("A man is slicing a tomato.", "Someone cuts a tomato."),
    ("Zorblat frimps", "Zorblat frimps"),
    ("It is.", "It is."),
    ("!!!", "?"),
    ("今天天气很好", "我喜欢吃鱼"),
    ("if a < b & c > d", "<b>x</b> 😀"),
    ("One sentence. And then another one!\nA third.", "word"),
]

every_model = pytest.mark.parametrize("model", [m for m in models.SHIPPED if m != "ukp-run2"])


@every_model
@pytest.mark.parametrize(("a", "b"), PAIRS)
def test_the_parts_add_up_and_links_point_at_words(a, b, model):
    result = json.loads(json.dumps(semsim.compare(a, b, model).to_dict(), allow_nan=False))
    parts = sum(part["contribution"] for part in result["contributions"])
    assert result["baseline"] + parts == pytest.approx(result["score"], abs=1e-9)
    if result["label"] is None:
        (low, high), (start, end) = result["scale"], result["interval"]
        assert low <= start <= result["score"] <= end <= high
    for link in result["links"]:
        assert link["a"] < len(result["words"]["a"]) and link["b"] < len(result["words"]["b"])
        assert 0 < link["weight"] <= 1


@pytest.mark.parametrize("model", ["reader", "contextual", "semantiklue", "ukp"])
def test_a_paraphrase_outscores_an_unrelated_pair(model):
    unrelated = semsim.compare(
        "The lentils need more salt.", "Parliament adjourned until spring.", model
    )
    assert semsim.compare(*PAIRS[0], model).score > unrelated.score + 1.5


def test_links_join_related_words():
    result = semsim.compare(
        "A young man is slicing a tomato.", "A boy cuts a tomato.", "semantiklue"
    )
    links = {(result.words["a"][k.a], result.words["b"][k.b], k.kind) for k in result.links}
    assert {("slicing", "cuts", "one-to-one"), ("young", "boy", "one-to-many")} <= links


def test_align_takes_tokens():
    links = semsim.align(["the", "red", "car"], ["the", "automobile"], word_measure="lin")
    assert (2, 1) in [(link.a, link.b) for link in links]


def test_another_language_than_the_named_one_gets_a_result_and_a_warning():
    pair = ("The dog runs.", "Der Hund läuft durch den Park.")
    (warning,) = semsim.compare(*pair, language="en").warnings
    assert warning.startswith("Text B looks like German, not English")


def test_unknown_names_list_the_choices():
    with pytest.raises(semsim.SemsimError, match="semantiklue"):
        semsim.compare("a", "b", model="semanticlue")
    with pytest.raises(semsim.SemsimError, match="leacock-chodorow"):
        semsim.compare("a", "b", word_measure="lch")


@pytest.mark.parametrize(
    ("model", "floor"),
    [("reader", 0.9), ("contextual", 0.87), ("semantiklue", 0.78), ("ukp", 0.78)],
)
def test_shipped_models_keep_their_accuracy(benchmark_data, model, floor):
    dev = datasets.stsb("dev")
    scores = semsim.score(dev.pairs[::10], model, differences=False, jobs=1).semsim_score
    assert np.corrcoef(scores, dev.gold[::10])[0, 1] > floor


def test_the_returned_types_can_be_imported():
    assert isinstance(semsim.compare(*PAIRS[0]), semsim.Result)
    assert isinstance(semsim.evaluate(PAIRS[:2]), semsim.Evaluation)
    assert isinstance(semsim.load_model(), semsim.Model)


def test_a_kernel_model_says_when_texts_are_beyond_it():
    long = (long_text(400), long_text(300))
    assert "longer or odder" in semsim.compare(*long, "semantiklue").warnings[0]
    assert not semsim.compare(*PAIRS[0], "semantiklue").warnings
    with pytest.warns(UserWarning, match="1 of 2 rows are longer or odder"):
        semsim.score([long, PAIRS[0]], "semantiklue")


def test_tikz_compiles_with_every_special_character(unavailable, tmp_path):
    if not shutil.which("pdflatex"):
        unavailable("pdflatex is not installed")
    result = semsim.compare(
        r"50% of $x_1 & #2 is ~ {a^b} in \input <café>", "Half of it is in a café."
    )
    (tmp_path / "pair.tex").write_text(result.to_tikz(), "utf-8")
    command = ["pdflatex", "-halt-on-error", "-interaction=batchmode", "pair.tex"]
    subprocess.run(command, cwd=tmp_path, check=True)
    assert (tmp_path / "pair.pdf").read_bytes().startswith(b"%PDF")
