"""Finding a claim's evidence."""

from semsim.pipeline.alignment.sources import WIDE
from semsim.pipeline.parsing.sentences import sentences
from semsim.pipeline.scoring import models
from tests.samples import long_text


def read(a, b):
    (pair,) = models.load("support").read([(a, b)])
    return pair


def test_evidence_is_gathered_from_far_apart_and_stays_short():
    first, last = "The ferry Aurora was built in Turku.", "Aurora can carry 900 passengers."
    pair = read(f"{first} {long_text(400)} {last}", "Built in Turku, the Aurora takes 900 people.")
    (passage,) = pair.passages
    evidence = pair.a.part(passage.a).string
    assert evidence.startswith(first) and evidence.endswith(last)
    assert len(passage.a) <= WIDE.words


def test_two_claims_can_share_their_evidence():
    fact = "The ferry Aurora was built in Turku and can carry 900 passengers."
    pair = read(
        f"{long_text(200)} {fact}", "Aurora comes from Turku. It has room for 900 passengers."
    )
    assert [fact in pair.a.part(passage.a).string for passage in pair.passages] == [True, True]


def test_the_items_of_a_list_are_claims_of_their_own():
    text = read("A source.", "1. The roof leaks\n2. The boiler is old\n\nRents are rising").b
    assert [text.part(sentence.words).string for sentence in sentences(text)] == [
        "The roof leaks",
        "The boiler is old",
        "Rents are rising",
    ]
