import random

import semsim
from tests.samples import long_text


def test_sentences_pair_up_when_moved_split_or_dropped():
    sentences = long_text(100).replace(". ", ".|").split("|")
    moved = random.Random(0).sample(sentences, len(sentences))
    a = [*sentences, "The comet, which has a bright tail, returns every century.", "Taxes fell."]
    b = ["The comet has a bright tail.", "It returns every century.", *moved]
    (pair,) = semsim.load_model().read([(" ".join(a), " ".join(b))])
    found = {
        tuple(text.quote(words[0], words[-1]) if words else "" for text, words in sides)
        for passage in pair.passages
        for sides in [((pair.a, passage.a), (pair.b, passage.b))]
    }
    assert {(sentence, sentence) for sentence in sentences} <= found
    assert ("Taxes fell.", "") in found
    assert " ".join(b[:2]) in {right for _, right in found}


def test_a_long_sentence_and_the_sentences_that_translate_it_are_one_passage():
    goods = ["Brot", "Käse", "Milch", "Salz", "Mehl", "Reis", "Tee", "Öl", "Wein", "Obst"]
    german = ", ".join(f"dann kaufte er noch etwas {item}" for item in goods)
    english = "Well. He went and bought bread, cheese, milk, salt, flour, rice, tea, oil and wine."
    (pair,) = semsim.load_model(language="de,en").read([(f"Nun, {german}.".split(), english)])
    assert len(pair.a.words) > 60 and pair.a.words[-1].sentence == 0 < pair.b.words[-1].sentence
    assert len(pair.passages) == 1
