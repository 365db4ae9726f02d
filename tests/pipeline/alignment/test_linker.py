import pytest

import semsim
from benchmarks import links
from corpora import datasets
from semsim.pipeline.scoring import models
from semsim.pipeline.scoring.comparison import Comparison
from tests.samples import linked_words


def test_one_to_many_links_only_where_earned():
    result = semsim.compare("The old king passed away in the night.", "The king died in the night.")
    assert {a for a, b, _ in linked_words(result) if b == "died"} == {"passed", "away"}
    assert "old" not in {a for a, _, _ in linked_words(result)}


def test_words_that_trade_places_are_linked_to_themselves():
    result = semsim.compare("The landlord sued the tenant.", "The tenant didn't sue the landlord.")
    pairs = {link[:2] for link in linked_words(result)}
    assert ("landlord", "landlord") in pairs and ("landlord", "tenant") not in pairs
    assert {difference.kind for difference in result.differences} == {"roles", "negation"}


@pytest.mark.parametrize("model", ["reader", "contextual"])
def test_links_keep_their_accuracy(benchmark_data, model):
    rows = datasets.alignments("mtref-dev")[::8]
    found = [[link[:2] for link in semsim.align(a, b, model)] for a, b, _ in rows]
    assert links.f1(found, rows) > 85.5


@pytest.mark.parametrize(
    ("a", "b", "head", "partner"),
    [
        ("The painter passed away on Sunday.", "The painter died on Sunday.", "passed", "died"),
        ("They put off the meeting.", "They postponed the meeting.", "put", "postponed"),
        ("She quit.", "She gave up.", "quit", "gave"),
        ("The police officer made a decision.", "The cop decided.", "decision", "decided"),
    ],
)
def test_the_head_has_the_one_to_one_link_unless_another_is_clearly_better(a, b, head, partner):
    comparison = Comparison.of(a, b, models.load("reader"))
    words_a, words_b = (text.words for text in comparison.texts)
    solid = [link for link in comparison.alignment().links if link.kind == "one-to-one"]
    assert (head, partner) in [(words_a[link.a].form, words_b[link.b].form) for link in solid]
    assert len({link.a for link in solid}) == len({link.b for link in solid}) == len(solid)
