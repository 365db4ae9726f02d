"""What the glossary prints is read back as a student would, with a calculator."""

import math
import re
import shutil
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from rapidfuzz.distance import Jaro, JaroWinkler

from semsim.lang.en.translation import APERTIUM
from semsim.pipeline.measures import MEASURES, fit_statistics, work_through
from semsim.pipeline.measures.statistics import prepare
from semsim.pipeline.measures.terms import Fact
from semsim.pipeline.measures.ukp.jaro import jaro_in_steps, winkler_in_steps
from semsim.pipeline.scoring import models
from tests.samples import graded_pairs, long_text

TEXTS = [
    ("The book is on the table.", "The book is under the table."),
    (
        "Anna, the old farmer, did not sell 30 goats to the baker in Leeds, and she was happy.",
        "The baker sold Maria 40 zorblats in Leeds yesterday, so the farmer was very sad.",
    ),
    (long_text(20), "The pilot sells a boat. The farmer paints a boat near the harbour. It rains."),
    ("The dog chased the cat.", "The cat chased the dog quickly through the garden."),
    ("It is.", "It is."),
    ("!", "?"),
    ("😀", "The dog eats 2."),
]


@pytest.fixture(scope="module")
def pairs():
    corpus = models.load("contextual").read([row[:2] for row in graded_pairs(20)])
    statistics = fit_statistics(MEASURES, corpus, np.zeros(len(corpus)))
    return {
        name: [
            replace(pair, statistics=statistics, lexicon=replace(pair.lexicon, bridges=(APERTIUM,)))
            for pair in models.load(name).read(TEXTS)
        ]
        for name in ("contextual", "reader")
    }


def calculate(arithmetic):
    code = re.sub(r"\|(.*?)\|", r"abs(\1)", arithmetic)
    for sign, python in {"×": "*", "−": "-", "^": "**", "√": "sqrt"}.items():
        code = code.replace(sign, python)
    return eval(code, {"sqrt": math.sqrt, "ln": math.log})


def check_line(line):
    number = calculate(line.number)
    if line.arithmetic:
        decimals = max(len(line.number.partition(".")[2]), 3)
        assert calculate(line.arithmetic) == pytest.approx(number, abs=0.51 * 10**-decimals)
    elif line.items:
        amounts = [1 if item.amount is None else item.amount for item in line.items]
        assert sum(amounts) == pytest.approx(number, abs=6e-4)


@pytest.mark.parametrize("name", MEASURES)
def test_the_working_arrives_at_the_value(pairs, name, unavailable):
    measure = MEASURES[name]
    model_pairs = pairs["reader" if "reader" in measure.needs else "contextual"]
    if "translator" in measure.needs and not shutil.which("apertium"):
        unavailable("Apertium (apertium-eng-spa) is not installed")
    prepare(set(measure.needs), model_pairs)
    for pair in model_pairs:
        working, value = work_through(measure, pair), measure(pair)
        assert calculate(working.result) == round(value, 3)
        assert working.lines or working.fallbacks
        for line in working.lines:
            check_line(line)
        if any("undefined" in fallback for fallback in working.fallbacks):
            assert value == measure.undefined
            if working.arithmetic:
                with pytest.raises(ZeroDivisionError):
                    calculate(working.arithmetic)
        else:
            assert calculate(working.arithmetic) == pytest.approx(round(value, 3), abs=5.01e-4)


def test_the_words_that_count_and_those_that_do_not(pairs):
    working = work_through(MEASURES["lemma_overlap"], pairs["contextual"][0])
    assert (working.arithmetic, working.result) == ("4 / (4 + 0 + 0)", "1")
    assert [item.text for item in working.lines[0].items] == ["the", "book", "be", "table"]
    assert list(working.notes.values()) == [["on", "under"]]


@pytest.mark.parametrize(
    ("name", "row", "said"),
    [
        (
            "word_4gram_jaccard",
            4,
            "nothing to divide by, so the measure is undefined and counts as 0",
        ),
        ("lin_one_to_one_mean_different", 0, "undefined and counts as 1"),
        ("thesaurus_numbers", 0, "Neither text has such words, which counts as 1"),
        ("thesaurus_numbers", 6, "Only B has such words, which counts as 0"),
        ("character_5grams", 4, "fewer than 5 letters"),
        ("word_pair_order", 5, "fewer than two values"),
        ("lemma_overlap", 5, "B has only punctuation"),
        ("jaro_winkler", 6, "no bonus"),
        ("sequential_type_token_ratio", 4, "repeats no word"),
    ],
)
def test_a_fallback_is_named(pairs, name, row, said):
    assert said in " ".join(work_through(MEASURES[name], pairs["contextual"][row]).fallbacks)


def test_a_word_that_wordnet_has_only_under_another_tag_is_named():
    (pair,) = models.load("ukp").read([("They will tomato the stage.", "They act.")])
    for name in ("resnik_aggregated", "lin_one_to_one_mean"):
        notes = work_through(MEASURES[name], pair).notes
        assert notes["Not in WordNet under their tag, so looked up under all"] == ["tomato"]


def test_brackets_are_only_where_they_are_needed(pairs):
    a, b, c = Fact(8, "a"), Fact(-2, "b"), Fact(4, "c")
    measure = replace(MEASURES["jaro"], function=lambda pair: a - (c - b) - a / (c * b) * b**2)
    working = work_through(measure, pairs["contextual"][0])
    assert (working.arithmetic, working.result) == ("8 − (4 − (−2)) − 8 / (4 × (−2)) × (−2)^2", "6")


@given(st.text("abc ", min_size=1, max_size=90), st.text("abc ", min_size=1, max_size=90))
def test_jaro_step_by_step_is_rapidfuzzs(a, b):
    assert jaro_in_steps(a, b).value == pytest.approx(Jaro.similarity(a, b))
    assert winkler_in_steps(a, b).value == pytest.approx(JaroWinkler.similarity(a, b))
