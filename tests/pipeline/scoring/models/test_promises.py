"""What both of semsim's own models promise of any pair."""

from functools import partial

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import semsim
from tests.samples import linked_words, long_text


@pytest.fixture(scope="module", params=["reader", "contextual"])
def compare(request):
    return partial(semsim.compare, model=request.param)


@pytest.mark.parametrize("text", ["The ferry runs.", "Zorblat frimps", "It is.", "go go go", "😀"])
def test_a_text_with_itself(text, compare):
    result = compare(text, text)
    assert (result.score, result.differences) == (5, [])
    assert [link[:2] for link in result.links] == [(k, k) for k in range(len(result.words["a"]))]


def test_unrelated_texts_score_below_1_and_stay_unlinked(compare):
    result = compare("The lentils need more salt.", "Parliament adjourned until spring.")
    assert result.score < 1
    assert linked_words(result) <= {(".", ".", "one-to-one")}


WORDS = "the a dog cats not never 3 twenty Paris chased is by and big small . , sold from 😀"


texts = st.lists(st.sampled_from(WORDS.split()), min_size=1, max_size=9).map(" ".join)


@settings(max_examples=40)
@given(texts, texts)
def test_symmetry_and_costs_that_add_up(compare, a, b):
    forwards, backwards = compare(a, b), compare(b, a)
    assert forwards.score == pytest.approx(backwards.score, abs=1e-5)
    assert {link[:2] for link in forwards.links} == {link[1::-1] for link in backwards.links}
    assert sorted((d.a, d.b) for d in forwards.differences) == sorted(
        (d.b, d.a) for d in backwards.differences
    )
    costs = [difference.cost for difference in forwards.differences]
    assert costs == sorted(costs, reverse=True) and min([*costs, forwards.other_cost]) >= 0
    assert sum(costs) + forwards.other_cost == pytest.approx(5 - forwards.score, abs=1e-9)


def test_a_misspelt_word_is_linked(compare):
    result = compare("We recieve the goods.", "We receive the goods.")
    assert ("recieve", "receive", "one-to-one") in linked_words(result)
    assert result.score > 4.5


@pytest.mark.large_network
def test_a_name_in_lower_case_is_not_respelt_as_another_name():
    result = semsim.compare("forward the invoice to marta", "Forward the invoice to Marty.")
    assert not result.passed


@pytest.mark.parametrize(
    ("a", "b"), [("1.5", "15"), ("今天天气很好", "我喜欢吃鱼"), ("鑫", "龘"), ("😀", "🚀")]
)
def test_different_texts_are_not_taken_for_identical(a, b, compare):
    assert compare(a, b).score < 4.5


def test_a_change_in_the_last_of_600_words_counts_and_is_shown(compare):
    body = long_text(600)
    result = compare(f"{body} The bridge is open.", f"{body} The bridge is not open.")
    (difference,) = result.differences
    assert [result.words["b"][k] for k in difference.b] == ["not", "open"]
    assert 3 < result.score < 4.8
    assert "bridge" in result.to_svg()


def test_an_absent_difference_adds_nothing(compare):
    result = compare("Maria signed the lease.", "Susan signed the lease.")
    (difference,) = result.differences
    of_changes = [c for c in result.contributions if c.family in ("differences", "reader")]
    taken = {c.name.split("_")[0]: c.contribution for c in of_changes if c.name != "wording_cost"}
    assert taken.pop("entity") == pytest.approx(-difference.cost)
    assert set(taken.values()) == {0}


def test_two_differences_of_a_kind_share_its_cost(compare):
    result = compare("Maria flew to Lisbon.", "Susan flew to Nairobi.")
    (both,) = [c.contribution for c in result.contributions if c.title.startswith("A changed name")]
    assert [difference.kind for difference in result.differences] == ["entity", "entity"]
    assert sum(difference.cost for difference in result.differences) == pytest.approx(-both)


def test_spans_point_into_the_texts_as_typed(compare):
    a, b = "The oﬃce &amp; shop open at **9** daily.", "The office & shop open at 11 daily."
    result = compare(a, b)
    (difference,) = result.differences
    assert difference.spans == {"a": [[28, 33]], "b": [[26, 28]]}
    assert difference.text == "“9” became “11”"
    assert result.words["a"][1:3] == ["oﬃce", "&amp;"]
