"""WordNet's measures, worked out from path lengths and information content as NLTK gives them."""

from math import log

import pytest

from semsim.lang.en.wordnet.database import wordnet
from semsim.lang.en.wordnet.paths import shortest_path
from semsim.lang.en.wordnet.taxonomy import JIANG_CONRATH, LEACOCK_CHODOROW, LIN


def first_senses(words, pos):
    return [tuple(wordnet().senses(word, pos)[:1]) for word in words.split()]


@pytest.mark.parametrize(
    ("measure", "words", "pos", "expected"),
    [
        (LEACOCK_CHODOROW, "dog cat", "n", log(38 / 5) / log(38)),
        (LEACOCK_CHODOROW, "walk run", "v", log(26 / 4) / log(26)),
        (LEACOCK_CHODOROW, "eat think", "v", log(26 / 6) / log(26)),  # by the verbs' common root
        (LIN, "dog cat", "n", 2 * 7.6665 / (8.6689 + 9.3136)),
        (LIN, "walk run", "v", 2 * 3.8550 / (6.6791 + 8.3696)),
        (LIN, "eat think", "v", 0),
        (JIANG_CONRATH, "dog cat", "n", 1 / (1 + 8.6689 + 9.3136 - 2 * 7.6665)),
    ],
)
def test_the_measures_of_two_senses(measure, words, pos, expected):
    a, b = first_senses(words, pos)
    assert measure.between([a], [b])[0, 0] == pytest.approx(expected, abs=1e-4)


def test_several_senses_count_by_their_nearest_pair():
    bank, shore = (tuple(wordnet().senses(word, "n")) for word in ("bank", "shore"))
    by_sense = LIN.between([(sense,) for sense in bank], [(sense,) for sense in shore])
    assert LIN.between([bank], [shore])[0, 0] == pytest.approx(by_sense.max())
    assert by_sense.min() < by_sense.max()


def test_base_forms():
    forms = [("geese", "n"), ("ran", "v"), ("boxes", "n"), ("xq", "n")]
    assert [wordnet().base_form(*form) for form in forms] == ["goose", "run", "box", None]


def test_senses_are_in_wordnets_order():
    assert wordnet().sense_keys("bank", "n")[:2] == ["bank%1:17:01::", "bank%1:14:00::"]
    assert wordnet().definition(wordnet().senses("bank", "n")[0]).startswith("sloping land")


def test_the_path_from_dog_to_cat_leads_through_carnivore():
    path = shortest_path(*first_senses("dog cat", "n"))
    assert path.distance == 4
    assert path.ancestor == wordnet().senses("carnivore", "n")[0]
