from semsim.lang.en import editing
from tests.samples import parse


def test_offers_are_inflected_like_the_word():
    text = parse("A cheap shop sold apples, and prices rose.")
    words = {word.form: word for word in text.words}
    assert "bought" in editing.antonyms(words["sold"])
    assert "costs" in editing.synonyms(words["prices"])
    plurals = [editing.inflect(lemma, words["prices"]) for lemma in ("terms", "loss", "bus")]
    assert plurals[:2] == ["terms", "losses"] and plurals[2] in ("buses", "busses")
