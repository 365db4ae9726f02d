"""Files that were saved in each format version open, and give what they gave then."""

import pytest

import semsim
from semsim.lang.en.esa import ConceptSpace
from semsim.lang.en.parser import parse
from semsim.models.vector_files import FORMS, load_vectors
from tests.samples import FIXTURES

PAIR = ("The farmer paints a boat.", "The pilot paints a boat.")


@pytest.mark.parametrize(
    ("name", "score"),
    [("additive", 2.05223), ("svr", 1.94622), ("linear", 2.0), ("classifier", 0.99979)],
)
def test_models_of_format_1(name, score):
    assert semsim.compare(*PAIR, FIXTURES / f"{name}-1.semsim").score == pytest.approx(
        score, abs=1e-4
    )


def test_vectors_of_format_1():
    farmer, pilot = (parse(text).words[1:2] for text in PAIR)
    assert load_vectors(FIXTURES / "vectors-1", FORMS).matrix(farmer, pilot)[0, 0] == pytest.approx(
        0.6, abs=1e-3
    )


def test_a_concept_space_of_format_1():
    space = ConceptSpace.load(FIXTURES / "concepts-1")
    assert space.cosine(parse("cats").words, parse("purring").words) == pytest.approx(1)
