import math

import pytest

from semsim.core.lexicon import WORD_MEASURES
from semsim.lang.en.language import English
from semsim.lang.en.vectors import LemmaVectors
from semsim.networks.minilm import MiniLM
from tests.samples import english_lexicon, parse


@pytest.mark.parametrize("name", sorted(WORD_MEASURES.keys() - {"learned"}))
def test_every_word_measure_is_defined_and_symmetric(name):
    words = parse("The zorblat quickly ate seven green apples in 北京 😀").words
    matrix = english_lexicon().measure(name).matrix(words, words)
    assert ((matrix >= 0) & (matrix <= 1)).all()
    assert matrix == pytest.approx(matrix.T)
    assert (matrix.diagonal() == 1).all()


def test_form_vectors_give_spacys_cosine():
    vocab = English().parser().nlp.vocab
    matrix = (
        english_lexicon().measure("form-vectors").matrix(parse("Cat").words, parse("dog").words)
    )
    assert math.isclose(matrix[0, 0], vocab["cat"].similarity(vocab["dog"]), abs_tol=1e-5)


def test_a_lemmas_vector_owes_nothing_to_its_batch():
    words = parse("tomato bicycle unquestionably").words
    assert LemmaVectors(MiniLM()).vectors(words)[0] == pytest.approx(
        LemmaVectors(MiniLM()).vectors(words[:1])[0], abs=1e-6
    )


def test_two_unknown_words_are_not_alike():
    assert (
        english_lexicon().measure("lemma-vectors").matrix(parse("😀").words, parse("🚀").words) == 0
    )
