"""The shipped WordNet and its measures, against NLTK reading the original files."""

import itertools

import numpy as np
import pytest

from semsim.lang.en.wordnet import taxonomy
from semsim.lang.en.wordnet.database import wordnet
from semsim.lang.en.wordnet.paths import shortest_path
from semsim.lang.en.wordnet.senses import expand
from training import wordnet as source

pytestmark = pytest.mark.corpora

WORDS = {
    "n": "dog cat bank river idea car bicycle einstein water music entity",
    "v": "run walk eat devour think sleep buy sell slice cut",
}


@pytest.fixture(scope="module")
def nltk_wordnet():
    return source.nltk_wordnet()


def ours(measure, pos):
    entries = [tuple(wordnet().senses(word, pos)) for word in WORDS[pos].split()]
    return measure.between(entries, entries)


def best_by_nltk(reader, pos, similarity):
    senses = [[lemma.synset() for lemma in reader.lemmas(w, pos)] for w in WORDS[pos].split()]
    return np.array(
        [
            [max(itertools.starmap(similarity, itertools.product(a, b))) for b in senses]
            for a in senses
        ]
    )


@pytest.mark.parametrize("pos", "nv")
def test_leacock_chodorow_is_nltks_over_its_maximum(nltk_wordnet, pos):
    expected = best_by_nltk(nltk_wordnet[0], pos, lambda a, b: a.lch_similarity(b))
    assert ours(taxonomy.LEACOCK_CHODOROW, pos) == pytest.approx(
        expected / expected.max(), abs=1e-5
    )


@pytest.mark.parametrize("pos", "nv")
def test_lin_is_nltks(nltk_wordnet, pos):
    reader, counts = nltk_wordnet
    expected = best_by_nltk(reader, pos, lambda a, b: a == b or a.lin_similarity(b, counts))
    assert ours(taxonomy.LIN, pos) == pytest.approx(expected, abs=1e-5)


@pytest.mark.parametrize(
    ("word", "pos"), [("geese", "n"), ("ran", "v"), ("happier", "a"), ("xq", "n")]
)
def test_base_forms_are_nltks(nltk_wordnet, word, pos):
    assert wordnet().base_form(word, pos) == nltk_wordnet[0].morphy(word, pos)


def test_senses_are_in_wordnets_order(nltk_wordnet):
    net, lemmas = wordnet(), nltk_wordnet[0].lemmas("bank", "n")
    assert [net.definition(s) for s in net.senses("bank", "n")] == [
        lemma.synset().definition() for lemma in lemmas
    ]
    assert net.sense_keys("bank", "n") == [lemma.key() for lemma in lemmas]


def test_the_drawn_path_is_nltks(nltk_wordnet):
    dog, cat = (nltk_wordnet[0].synset(name) for name in ("dog.n.01", "cat.n.01"))
    path = shortest_path(*(wordnet().senses(word, "n")[:1] for word in ("dog", "cat")))
    assert path.distance == dog.shortest_path_distance(cat)
    assert wordnet().definition(path.ancestor) == dog.lowest_common_hypernyms(cat)[0].definition()


def test_a_word_expands_into_all_of_nltks_glosses(nltk_wordnet):
    for synset in nltk_wordnet[0].synsets("bank"):
        assert synset.definition() in expand("bank", True)
        assert (synset.definition() in expand("bank#v", True)) == (synset.pos() == "v")
