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
