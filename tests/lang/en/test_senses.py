import pytest

import semsim
from semsim.lang.en.wordnet.senses import expand

BANK_AS_SLOPE, BANK_AS_FIRM, TO_BANK = "sloping land", "a financial institution", "tip laterally"


def test_a_sense_becomes_its_lemmas_and_gloss():
    expanded = expand("bank#n#2", False)
    assert "banking company" in expanded and BANK_AS_FIRM in expanded
    assert BANK_AS_SLOPE not in expanded
    assert expand("bank%1:14:00::", False) == expanded


def test_a_word_becomes_all_its_glosses_only_on_request():
    assert expand("bank", False) == "bank"
    assert all(gloss in expand("bank", True) for gloss in (BANK_AS_SLOPE, BANK_AS_FIRM, TO_BANK))
    assert TO_BANK in expand("bank#v", True) and BANK_AS_FIRM not in expand("bank#v", True)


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
