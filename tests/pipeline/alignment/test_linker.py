import pytest

import semsim
from benchmarks import links
from corpora import datasets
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
