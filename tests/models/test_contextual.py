"""The default model on single pairs."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import semsim
from semsim import models
from semsim.measures import MEASURES
from tests.samples import linked_words, long_text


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


def test_a_change_in_the_last_of_600_words_counts_and_is_shown():
    body = long_text(600)
    result = semsim.compare(f"{body} The bridge is open.", f"{body} The bridge is not open.")
    (difference,) = result.differences
    assert [result.words["b"][k] for k in difference.b] == ["not", "open"]
    assert 3 < result.score < 4.8
    assert "bridge" in result.to_svg()
