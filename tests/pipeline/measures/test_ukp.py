import math
import shutil

import numpy as np
import pytest

import semsim
from semsim.errors import ResourceError
from semsim.lang.en import translation
from semsim.lang.en.substitution import substitutes
from semsim.pipeline.measures import MEASURES, fit_statistics
from semsim.pipeline.measures.ukp.style import FUNCTION_WORDS, stretches
from semsim.pipeline.scoring.models.recipes import RECIPES
from tests.samples import pair_of, parse

CORPUS = [("abc", "abd"), ("The dog sleeps.", "The cat eats."), ("A dog eats.", "A cat sleeps.")]


def value(name, a, b, corpus=CORPUS):
    pairs = [pair_of(x, y) for x, y in corpus]
    statistics = fit_statistics([name], pairs, np.arange(len(pairs)))
    return MEASURES[name](pair_of(a, b, statistics, bridges=(translation.APERTIUM,)))


@pytest.fixture
def apertium(unavailable):
    if not shutil.which("apertium"):
        unavailable("Apertium (apertium-eng-spa) is not installed")


def test_the_runs_have_the_papers_number_of_features():
    assert [len(RECIPES[name].measures) for name in ("ukp", "ukp-run2")] == [19, 21]
    assert len(set(FUNCTION_WORDS)) == 70


@pytest.mark.parametrize(
    ("name", "a", "b", "expected"),
    [
        ("greedy_string_tiling", "ABCxdefgyz", "defg-abc-yz", 7 / 10),
        ("longest_common_subsequence", "Abcd", "abxd", 2 * 2 / 8),
        ("longest_common_subsequence_of_a", "Abcd", "abxdyy", 3 / 4),
        ("longest_common_substring", "the cat", "a cat sat", 2 * 4 / 16),
        ("jaro", "martha", "marhta", 17 / 18),
        ("jaro_winkler", "martha", "marhta", 17 / 18 + 0.3 / 18),
        ("monge_elkan", "martha zzz", "marhta", (17 / 18 + 0.3 / 18) / 2),
        ("levenshtein", "kitten", "sitting", 4 / 7),
        ("word_1gram_jaccard", "The dogs sleep.", "The dog barks.", 3 / 5),
        ("word_3gram_jaccard", "The big dog sleeps.", "The big dog barks.", 1 / 5),
        ("content_1gram_containment", "The dog sleeps.", "A big dog barks.", 1 / 2),
        ("content_2gram_containment", "The dog in the garden", "A dog on a garden path", 1),
        ("word_4gram_jaccard", "Dogs sleep.", "Dogs sleep.", 0),
        ("stop_word_2gram_containment", "the dog in the house", "the cat in a hat", 1 / 2),
        ("tag_2gram_jaccard", "The dog sleeps.", "A cat eats.", 1),
        ("word_pair_order", "red green blue", "blue green red", -1),
        ("word_pair_distance", "red green blue", "blue green red", 1),
        ("function_word_frequencies", "the dog", "a dog", -1 / 69),
        ("type_token_ratio", "go go go now", "go now", 1 / 2),
        ("thesaurus_numbers", "He has 300 goats.", "She sold 300 sheep.", 1),
        ("thesaurus_numbers", "He has 300 goats.", "She sold sheep.", 0),
        ("resnik_aggregated_different", "The dog sleeps.", "The dog sleeps soundly.", 0),
    ],
)
def test_values_worked_out_by_hand(name, a, b, expected):
    assert value(name, a, b) == pytest.approx(expected, abs=1e-6)


def test_character_ngrams_are_weighted_by_idf():
    common, rare = math.log10(3 / 2), math.log10(3)  # ab is in both training texts
    expected = common**2 / (common**2 + rare**2)
    assert value("character_2grams", "A-bc", "abd", CORPUS[:1]) == pytest.approx(expected)


def test_mtld():
    assert stretches(list("aabbcd"), "A").value == 2  # aa, bb, and a rest that repeats nothing
    assert stretches(list("abca"), "A").value == pytest.approx(0.25 / 0.28)
    expected = 2 * 2 / (2 * 4 / (0.25 / 0.28))
    assert value("sequential_type_token_ratio", "go now", "go on now go") == pytest.approx(expected)


@pytest.mark.parametrize(
    "name", ["esa_wikipedia", "esa_wiktionary", "esa_wordnet", "resnik_aggregated"]
)
def test_related_words_outscore_unrelated_ones(name):
    assert value(name, "the doctor", "a physician") > 3 * value(name, "the doctor", "a volcano")


@pytest.mark.parametrize(("a", "b"), [("!", "?"), ("It is.", "It is."), ("😀", "The dog eats 2.")])
def test_every_measure_is_defined_on_odd_input(apertium, a, b):
    assert all(math.isfinite(value(name, a, b)) for name in MEASURES)


def test_latent_features_find_the_training_topics():
    near, far = ("dog sleeps", "dog sleeps a lot"), ("dog sleeps", "cat eats")
    assert value("latent_cosine", *near) > value("latent_cosine", *far)
    assert value("neighbour_rank", *near) < value("neighbour_rank", *far)


def test_substitution_follows_the_context():
    def added(text):
        return {word.form for word in substitutes(parse(text))}

    assert "flora" in added("She watered the plant and its green leaves grew flowers.")
    assert "flora" not in added("Workers at the industrial plant build engines.")


def test_back_translation_keeps_texts_apart(apertium):
    texts = ["The child eats", "a [b] ^c$ \\ 😀", "", "Two men. They walk home."]
    together = translation.back_translate(texts, translation.APERTIUM)
    assert together == [translation.back_translate([t], translation.APERTIUM)[0] for t in texts]
    assert together[0] != texts[0] and "eats" in together[0]


def test_without_a_translator_run_2_names_what_to_install(monkeypatch):
    monkeypatch.setenv("PATH", "")
    with pytest.raises(ResourceError, match="apt install apertium-eng-spa"):
        semsim.compare("A dog barks.", "A hound bays.", "ukp-run2")


def test_the_rule_of_run_2_is_a_contribution_of_its_own(apertium):
    result = semsim.compare("Well, it works!", "Well it works", "ukp-run2")
    assert (result.score, result.contributions[-1].name) == (5, "same_letters")
    assert semsim.compare("你好", "再见", "ukp-run2").score < 5
