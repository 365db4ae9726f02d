from semsim.lang.en import editing
from tests.samples import parse


def test_one_click_edits_keep_the_sentence_in_shape():
    text = parse("A cheap shop sold apples, and prices rose.")
    words = {word.form: word for word in text.words}
    assert editing.replace_word(text, words["cheap"], "expensive").startswith("An expensive shop")
    assert editing.replace_word(text, words["apples"], "") == "A cheap shop sold, and prices rose."
    assert "bought" in editing.antonyms(words["sold"])
    assert "costs" in editing.synonyms(words["prices"])
