import math

import numpy as np
import pytest

from semsim.core.vectors import VectorModel
from semsim.pipeline.measures import FAMILIES, MEASURES, fit_statistics
from semsim.pipeline.scoring.models.recipes import RECIPES
from tests.samples import pair_of


class Compass(VectorModel):
    """Vectors whose cosines can be worked out by hand."""

    def key(self, word):
        return word.lemma

    def _look_up(self, keys):
        table = {
            "dog": (1, 0, 0),
            "cat": (0.6, 0.8, 0),
            "big": (0.3, 0, -(0.91**0.5)),
            "sleep": (0, 0, 1),
        }
        return np.array([table.get(key, (0, 0, 0)) for key in keys], float)


def value(name, a, b, **statistics):
    vectors = {"lemma-vectors": Compass(), "form-vectors": Compass()}
    return MEASURES[name](pair_of(a, b, statistics, vectors=vectors))


def test_the_recipe_has_the_papers_39_features():
    families = [MEASURES[name].family.name for name in RECIPES["semantiklue"].measures]
    assert {name: families.count(name) for name in families} == {
        "simple": 4,
        "document": 4,
        "vector-alignment": 18,
        "wordnet": 10,
        "dependency": 3,
    }


def test_every_measure_describes_itself():
    for measure in MEASURES.values():
        assert measure.meaning.endswith(".") and measure.formula and "_" not in measure.title
    assert len({measure.title for measure in MEASURES.values()}) == len(MEASURES)
    assert all(family.measures for family in FAMILIES.values())


BIG_DOGS, CATS = "Big dogs sleep.", "Cats sleep."


@pytest.mark.parametrize(
    ("name", "a", "b", "expected"),
    [
        ("form_overlap", "The dogs sleep in beds.", "The dog sleeps.", 1 / 6),
        ("lemma_overlap", "The dogs sleep in beds.", "The dog sleeps.", 3 / 4),
        ("negation_mismatch", "It runs.", "It doesn’t run.", 1),
        ("negation_mismatch", "No bus runs.", "It doesn't run.", 0),
        ("lemma_centroid_cosine", "Dogs sleep.", CATS, 1.6 / 2),
        ("lemma_unknown_words", "The dogs sleep.", "A cat purrs.", 3),
        ("lemma_one_to_one_mean", BIG_DOGS, CATS, (0.6 + 1) / 2),
        ("lemma_one_to_one_mean_different", BIG_DOGS, CATS, 0.6),
        ("lemma_one_to_many_mean", BIG_DOGS, CATS, (0.6 + 1 + 0.18) / 3),
        ("lemma_one_to_many_mean_different", BIG_DOGS, CATS, (0.6 + 0.18) / 2),
        ("lemma_one_to_one_mean_different", CATS, CATS, 1),
        ("lemma_one_to_one_mean", "Zorblat frimps", "Zorblat frimps", 1),
        ("lemma_one_to_one_fair", BIG_DOGS, CATS, 1 / 2),
        ("lemma_one_to_many_exact", BIG_DOGS, CATS, 1 / 3),
        ("lemma_one_to_many_faint", BIG_DOGS, CATS, 0),
        ("lch_one_to_one_mean_different", "the dog", "the cat", 1 - math.log(5) / math.log(38)),
        ("wordnet_unknown_a", "The zorblat sleeps.", CATS, 2),
        ("wordnet_unknown_b", "The zorblat sleeps.", CATS, 0),
        ("relation_overlap", "The big dog sleeps.", "The cat sleeps.", 2 / 3),
        ("relation_similarity", "the dog", "big dogs", 1 - math.log(3) / math.log(10)),
        ("neighbour_overlap", BIG_DOGS, CATS, 1),
        ("neighbour_overlap", "The big dog sleeps.", "The big cat sleeps.", 1),
        ("neighbour_overlap", "dog", "cat", 1),
    ],
)
def test_values_worked_out_by_hand(name, a, b, expected):
    assert value(name, a, b) == pytest.approx(expected, abs=1e-6)


def test_neighbours_tell_apart_the_same_words_in_another_structure():
    # Each text: big → one noun, and both nouns → chase. Only chase keeps all its neighbours.
    result = value("neighbour_overlap", "Big dogs chase cats.", "Dogs chase big cats.")
    assert result == pytest.approx((0 + 1 / 2 + 1 + 1 / 2) / 4)


def test_length_difference_uses_the_training_ratio():
    pairs = [pair_of("a" * a, "b" * b) for a, b in [(2, 6), (4, 6)]]
    statistics = fit_statistics(["length_difference"], pairs, np.zeros(2))
    assert statistics == {"lengths": {"ratio": 2, "deviation": 2}}
    assert value("length_difference", "abcde", "abcd", **statistics) == -3
