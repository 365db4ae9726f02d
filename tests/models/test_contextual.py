"""The default model on single pairs."""

import random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import semsim
from benchmarks import links
from semsim import models
from semsim.encoders.minilm import encoder
from semsim.encoders.windows import encoding
from semsim.lang.en.parser import parse
from semsim.lang.en.vectors import unit_rows
from semsim.measures import MEASURES
from semsim.models.learners.additive import AdditiveRegressor
from tests.samples import long_text, write_tsv


def linked_words(result):
    return {(result.words["a"][k.a], result.words["b"][k.b], k.kind) for k in result.links}


@pytest.mark.parametrize("text", ["The ferry runs.", "Zorblat frimps", "It is.", "go go go", "😀"])
def test_a_text_with_itself(text):
    result = semsim.compare(text, text)
    assert (result.score, result.differences) == (5, [])
    assert [link[:2] for link in result.links] == [(k, k) for k in range(len(result.words["a"]))]


def test_unrelated_texts_score_below_1_and_stay_unlinked():
    result = semsim.compare("The lentils need more salt.", "Parliament adjourned until spring.")
    assert result.score < 1
    assert linked_words(result) <= {(".", ".", "one-to-one")}


WORDS = "the a dog cats not never 3 twenty Paris chased is by and big small . , sold from 😀"
texts = st.lists(st.sampled_from(WORDS.split()), min_size=1, max_size=9).map(" ".join)


@settings(max_examples=150)
@given(texts, texts)
def test_symmetry(a, b):
    forwards, backwards = semsim.compare(a, b), semsim.compare(b, a)
    assert forwards.score == pytest.approx(backwards.score, abs=1e-5)
    assert {link[:2] for link in forwards.links} == {link[1::-1] for link in backwards.links}
    assert sorted((d.a, d.b) for d in forwards.differences) == sorted(
        (d.b, d.a) for d in backwards.differences
    )


def test_a_misspelt_word_is_linked():
    result = semsim.compare("We recieve the goods.", "We receive the goods.")
    assert ("recieve", "receive", "one-to-one") in linked_words(result)
    assert result.score > 4.5


@pytest.mark.parametrize(
    ("a", "b"), [("1.5", "15"), ("今天天气很好", "我喜欢吃鱼"), ("鑫", "龘"), ("😀", "🚀")]
)
def test_different_texts_are_not_taken_for_identical(a, b):
    assert semsim.compare(a, b).score < 4.5


def test_one_to_many_links_only_where_earned():
    result = semsim.compare("The old king passed away in the night.", "The king died in the night.")
    assert {a for a, b, _ in linked_words(result) if b == "died"} == {"passed", "away"}
    assert "old" not in {a for a, _, _ in linked_words(result)}


def test_words_that_trade_places_are_linked_to_themselves():
    result = semsim.compare("The landlord sued the tenant.", "The tenant didn't sue the landlord.")
    pairs = {link[:2] for link in linked_words(result)}
    assert ("landlord", "landlord") in pairs and ("landlord", "tenant") not in pairs
    assert result.score < 2.5


def test_words_sum_to_the_encoders_mean_vector():
    text = "Well, it doesn't cost $1,200!"
    (states,) = encoder().encode([encoder().pieces(text)])
    assert unit_rows(encoding(parse(text)).whole) == pytest.approx(
        unit_rows(states.mean(axis=0)), abs=1e-5
    )


def test_the_words_contributions_add_up_to_the_cosines():
    result = semsim.compare("A man plays a guitar.", "A man plays a violin in a submarine.")
    parts = result.word_contributions
    meaning = sum(c.contribution for c in result.contributions if c.family == "meaning")
    assert sum(parts["a"] + parts["b"]) == pytest.approx(meaning, abs=1e-5)
    assert parts["b"][result.words["b"].index("submarine")] < 0 < parts["b"][1]


def test_every_shape_is_monotone_in_its_measures_direction():
    model = models.load()
    for name, heights in zip(model.measures, model.predictor.heights, strict=True):
        assert (np.diff(heights) * (MEASURES[name].direction or 1) >= -1e-12).all(), name


def test_the_additive_learner_recovers_known_shapes():
    x = np.random.default_rng(0).uniform(size=(4000, 3))
    gold = 5 - 2 * (1 - x[:, 0]) ** 2 - x[:, 1]
    model = AdditiveRegressor.fit(x, gold, [1, -1, 1], 5)
    assert model.predict(x) == pytest.approx(gold, abs=0.08)
    assert np.ptp(model.heights[2]) < 0.03


def test_a_change_in_the_last_of_600_words_counts_and_is_shown():
    body = long_text(600)
    result = semsim.compare(f"{body} The bridge is open.", f"{body} The bridge is not open.")
    (difference,) = result.differences
    assert [result.words["b"][k] for k in difference.b] == ["not", "open"]
    assert 3 < result.score < 4.8
    assert "bridge" in result.to_svg()


def test_sentences_pair_up_when_moved_split_or_dropped():
    sentences = long_text(100).replace(". ", ".|").split("|")
    moved = random.Random(0).sample(sentences, len(sentences))
    a = [*sentences, "The comet, which has a bright tail, returns every century.", "Taxes fell."]
    b = ["The comet has a bright tail.", "It returns every century.", *moved]
    (pair,) = semsim.load_model().read([(" ".join(a), " ".join(b))])
    found = {
        tuple(text.quote(own[0], own[-1]) if own else "" for text, own in sides)
        for passage in pair.passages
        for sides in [((pair.a, passage.a), (pair.b, passage.b))]
    }
    assert {(sentence, sentence) for sentence in sentences} <= found
    assert ("Taxes fell.", "") in found
    assert " ".join(b[:2]) in {right for _, right in found}


def test_align_reads_pretokenized_files_and_keeps_a_line_for_every_row(run, tmp_path):
    rows = [
        ("it does n't work .", "it does n't work ."),
        ("x", " "),
        ("red cars", "the red automobiles"),
    ]
    status, out, err = run(
        "align", write_tsv(tmp_path / "p.tsv", rows, ("a", "b")), "--pretokenized"
    )
    assert (status, out) == (0, "0-0 1-1 2-2 3-3 4-4\n\n0-1 1-2\n")
    assert "Row 2" in err


def test_links_keep_their_accuracy(benchmark_data):
    assert links.semsim_f1("mtref-dev") > 86
