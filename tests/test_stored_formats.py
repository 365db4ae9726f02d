"""Files that were saved in each format version open, and give what they gave then."""

from dataclasses import replace

import numpy as np
import pytest

import semsim
from corpora import datasets
from semsim.errors import SemsimWarning
from semsim.lang.en.esa import ConceptSpace
from semsim.pipeline.scoring.models.vector_files import FORMS, load_vectors
from semsim.resources.archive import read_archive
from tests.samples import FIXTURES, long_text, parse

PAIR = ("The farmer paints a boat.", "The pilot paints a boat.")


@pytest.mark.parametrize(
    ("name", "score"),
    [("additive", 2.05223), ("svr", 1.94622), ("linear", 2.0), ("classifier", 0.99979)],
)
def test_models_of_format_1(name, score):
    assert semsim.compare(*PAIR, FIXTURES / f"{name}-1.semsim").score == pytest.approx(
        score, abs=1e-4
    )


def test_a_classifier_of_format_4_keeps_its_training_range():
    model = semsim.load_model(FIXTURES / "classifier-4.semsim")
    usual = semsim.compare(*PAIR, model)
    assert (usual.score, usual.warnings) == (pytest.approx(0.03232, abs=1e-4), [])
    far = semsim.compare(PAIR[0], long_text(60), model)
    assert far.score == pytest.approx(2.4125, abs=1e-3)  # 21.3 without the range
    assert "hardly met in training" in far.warnings[0]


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


@pytest.mark.parametrize("version", [2, 3])
@pytest.mark.parametrize("name", ["reader", "support", "answer", "multilingual"])
def test_a_retired_network_gives_way_to_its_successor(name, version, tmp_path, recwarn):
    with pytest.warns(SemsimWarning, match="which is retired. It now runs on"):
        model = semsim.load_model(FIXTURES / f"{name}-{version}.semsim")
    assert model.pipeline == semsim.load_model(name).pipeline
    result = semsim.compare("The farmer paints boats.", "The farmer does not paint boats.", model)
    assert (result.verdict, result.differences[0].kind) == ("contradiction", "negation")
    model.save(tmp_path / "again")
    semsim.load_model(tmp_path / "again")
    assert not [warning for warning in recwarn if warning.category is SemsimWarning]


@pytest.mark.filterwarnings("ignore::semsim.errors.SemsimWarning")
def test_a_support_model_that_did_not_weigh_roles_still_judges():
    model = semsim.load_model(FIXTURES / "fast-support-3.semsim")
    source = "The farmer paints boats. He lives in Hull."
    assert semsim.compare(source, "Thanks for asking! The farmer lives in Hull.", model).passed
    assert not semsim.compare(source, "The farmer lives in York.", model).passed


@pytest.mark.filterwarnings("ignore::semsim.errors.SemsimWarning")
@pytest.mark.parametrize(("name", "before"), [("trained-reader", 0.909), ("multilingual", 0.857)])
def test_that_costs_little_accuracy(name, before, benchmark_data):
    """`before` is r on the same pairs with the release that saved the model."""
    data = datasets.stsb("dev")
    scores = semsim.score(data.pairs[::15], FIXTURES / f"{name}-2.semsim", jobs=1).semsim_score
    assert np.corrcoef(scores, data.gold[::15])[0, 1] > before - 0.02


@pytest.mark.parametrize("name", ["reader", "support", "answer"])
@pytest.mark.parametrize("version", [2, 3])
def test_with_fast_the_successor_is_the_small_network(name, version):
    with pytest.warns(SemsimWarning, match="It now runs on small-reader-1"):
        model = semsim.load_model(FIXTURES / f"{name}-{version}.semsim", fast=True)
    assert model.pipeline == semsim.load_model(name, fast=True).pipeline


@pytest.mark.parametrize("fast", [False, True])
@pytest.mark.parametrize(("name", "before"), [("ukp", 2.0), ("semantiklue", 1.94988)])
def test_a_model_of_a_papers_recipe_scores_as_it_did_on_the_retired_network(name, before, fast):
    with pytest.warns(SemsimWarning, match="reader-2, which is retired"):
        model = semsim.load_model(FIXTURES / f"{name}-3.semsim", fast=fast)
    assert model.pipeline == semsim.load_model(fast=fast).pipeline
    assert semsim.compare(*PAIR, model).score == pytest.approx(before, abs=1e-4)


@pytest.mark.parametrize("fast", [False, True])
@pytest.mark.parametrize(
    ("name", "before"),
    [
        ("ukp", 2.62374),
        ("semantiklue", 2.92216),
        ("paragraph-sentence", 2.23268),
        ("sentence-phrase", 2.29511),
        ("phrase-word", 2.33471),
        ("word-sense", 2.7235),
        ("entailment", 1.10035),
    ],
)
def test_the_papers_shipped_models_score_as_in_release_0_2(name, before, fast):
    assert semsim.compare(*PAIR, name, fast=fast).score == pytest.approx(before, abs=1e-4)


def test_a_trained_model_keeps_its_weights_scale_and_languages_on_the_successor():
    with pytest.warns(SemsimWarning, match="reader-2, which is retired"):
        model = semsim.load_model(FIXTURES / "trained-reader-3.semsim")
    assert (model.name, model.scale) == ("reader-custom", (1, 3))
    assert model.pipeline == semsim.load_model().pipeline
    unrelated = semsim.compare(PAIR[0], "The nurse hides a lamp.", model)
    assert unrelated.score < semsim.compare(*PAIR, model).score

    with pytest.warns(SemsimWarning, match="multilingual-reader-1, which is retired"):
        model = semsim.load_model(FIXTURES / "german-3.semsim")
    assert model.pipeline == semsim.load_model(language="de,en").pipeline


@pytest.mark.filterwarnings("ignore::semsim.errors.SemsimWarning")
def test_a_model_with_the_retired_multilingual_linker_changes_only_that(tmp_path):
    path = FIXTURES / "old-linker-3.semsim"
    stored = read_archive(path, "model", 3)
    assert stored["pipeline"]["linker"] == "multilingual-links-2"
    model = semsim.load_model(path)
    assert model.pipeline.linker == semsim.load_model("multilingual").pipeline.linker
    assert [*model.pipeline.finder.risk_weights] == stored["calibration"]["finder"]["risk_weights"]
    result = semsim.compare("Der Bauer verkauft ein Boot.", "Der Pilot verkauft ein Boot.", model)
    assert result.score == pytest.approx(1.18731, abs=0.02)
    assert {(2, 2), (4, 4)} <= {(link.a, link.b) for link in result.links}
    model.save(tmp_path / "again")
    assert semsim.load_model(tmp_path / "again").pipeline == model.pipeline


@pytest.mark.filterwarnings("error::semsim.errors.SemsimWarning")
def test_a_model_on_a_current_network_keeps_its_own_calibration(tmp_path):
    model = semsim.load_model(fast=True)
    weights = tuple(weight + 1 for weight in model.pipeline.finder.risk_weights)
    pipeline = replace(model.pipeline, finder=replace(model.pipeline.finder, risk_weights=weights))
    replace(model, pipeline=pipeline).save(tmp_path / "calibrated")
    assert semsim.load_model(tmp_path / "calibrated").pipeline == pipeline


def test_vectors_of_format_1():
    farmer, pilot = (parse(text).words[1:2] for text in PAIR)
    assert load_vectors(FIXTURES / "vectors-1", FORMS).matrix(farmer, pilot)[0, 0] == pytest.approx(
        0.6, abs=1e-3
    )


def test_a_concept_space_of_format_1():
    space = ConceptSpace.load(FIXTURES / "concepts-1")
    assert space.cosine(parse("cats").words, parse("purring").words) == pytest.approx(1)
