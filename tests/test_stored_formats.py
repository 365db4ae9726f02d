"""Files that were saved in each format version open, and give what they gave then."""

import numpy as np
import pytest

import semsim
from benchmarks import datasets
from semsim.errors import SemsimWarning
from semsim.lang.en.esa import ConceptSpace
from semsim.models.vector_files import FORMS, load_vectors
from tests.samples import FIXTURES, parse

PAIR = ("The farmer paints a boat.", "The pilot paints a boat.")


@pytest.mark.parametrize(
    ("name", "score"),
    [("additive", 2.05223), ("svr", 1.94622), ("linear", 2.0), ("classifier", 0.99979)],
)
def test_models_of_format_1(name, score):
    assert semsim.compare(*PAIR, FIXTURES / f"{name}-1.semsim").score == pytest.approx(
        score, abs=1e-4
    )


@pytest.mark.parametrize(
    ("name", "score", "links"),
    [
        ("additive-1", 0.86421, "3-4 6-8"),
        ("svr-1", 1.25571, "0-6 1-3 2-7 3-2 3-4 4-0 5-1"),
        ("linear-1", 0.0, "0-6 2-7 3-4 4-0 5-1"),
        ("classifier-1", 1.31322, "0-6 1-3 2-7 3-2 3-4 4-0 5-1"),
        ("additive-2", 0.86421, "3-4 6-8"),
    ],
)
@pytest.mark.filterwarnings("error::semsim.errors.SemsimWarning")
def test_links_and_differences_of_stored_models(name, score, links):
    texts = "The old farmer paints two boats.", "Three ships are not painted by the pilot."
    result = semsim.compare(*texts, FIXTURES / f"{name}.semsim")
    assert result.score == pytest.approx(score, abs=1e-4)
    assert " ".join(f"{link.a}-{link.b}" for link in result.links) == links
    assert [difference.text for difference in result.differences] == [
        "B negates “painted”",
        "“two” became “Three”",
        "Only A says “old farmer”",
        "Only B says “pilot”",
    ]


@pytest.mark.parametrize("name", ["reader", "support", "answer", "multilingual"])
def test_a_retired_network_gives_way_to_its_successor(name, tmp_path, recwarn):
    with pytest.warns(SemsimWarning, match="which is retired. It now runs on"):
        model = semsim.load_model(FIXTURES / f"{name}-2.semsim")
    assert model.pipeline == semsim.load_model(name).pipeline
    result = semsim.compare("The farmer paints boats.", "The farmer does not paint boats.", model)
    assert (result.verdict, result.differences[0].kind) == ("contradiction", "negation")
    model.save(tmp_path / "again")
    semsim.load_model(tmp_path / "again")
    assert not [warning for warning in recwarn if warning.category is SemsimWarning]


@pytest.mark.filterwarnings("ignore::semsim.errors.SemsimWarning")
@pytest.mark.parametrize(("name", "before"), [("trained-reader", 0.909), ("multilingual", 0.857)])
def test_that_costs_little_accuracy(name, before, benchmark_data):
    """`before` is r on the same pairs with the release that saved the model."""
    data = datasets.stsb("dev")
    scores = semsim.score(data.pairs[::15], FIXTURES / f"{name}-2.semsim", jobs=1).semsim_score
    assert np.corrcoef(scores, data.gold[::15])[0, 1] > before - 0.02


def test_a_model_of_format_3_has_its_own_calibration():
    model = semsim.load_model(FIXTURES / "reader-3.semsim")
    assert model.pipeline.finder.risk_weights == (1, *[0] * 9)
    assert not semsim.compare(*PAIR, model).passed


def test_vectors_of_format_1():
    farmer, pilot = (parse(text).words[1:2] for text in PAIR)
    assert load_vectors(FIXTURES / "vectors-1", FORMS).matrix(farmer, pilot)[0, 0] == pytest.approx(
        0.6, abs=1e-3
    )


def test_a_concept_space_of_format_1():
    space = ConceptSpace.load(FIXTURES / "concepts-1")
    assert space.cosine(parse("cats").words, parse("purring").words) == pytest.approx(1)
