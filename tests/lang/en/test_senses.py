import pytest

import semsim
from semsim.lang.en.wordnet.senses import expand


def test_a_sense_becomes_its_lemmas_and_gloss(nltk_wordnet):
    lemma = nltk_wordnet[0].lemmas("bank", "n")[1]
    expanded = expand("bank#n#2", False)
    assert "banking company" in expanded and lemma.synset().definition() in expanded
    assert expand(lemma.key(), False) == expanded


def test_a_word_becomes_all_its_glosses_only_on_request(nltk_wordnet):
    assert expand("bank", False) == "bank"
    for synset in nltk_wordnet[0].synsets("bank"):
        assert synset.definition() in expand("bank", True)
        assert (synset.definition() in expand("bank#v", True)) == (synset.pos() == "v")


@pytest.mark.parametrize(
    ("sense", "remedy"), [("bank#n#99", "bank#n#10"), ("zzz%1:14:00::", "spelling")]
)
def test_an_unknown_sense_names_the_remedy(sense, remedy):
    with pytest.raises(semsim.SemsimError, match=remedy):
        semsim.compare("money", sense)


def test_the_right_sense_scores_higher():
    river, finance = (semsim.compare("loan", f"bank#n#{k}", "word-sense") for k in (1, 2))
    assert finance.scale == (0, 4)
    assert finance.score > river.score
