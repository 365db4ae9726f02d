"""What is exact is compared exactly, and a verdict says only what is true. Model-labelled."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

import semsim
from semsim.pipeline.scoring.comparison import Comparison
from semsim.render.prose import kind_name
from tests.samples import FIXTURES

CASES = list(map(json.loads, (FIXTURES / "exact-cases.jsonl").read_text("utf-8").splitlines()))
REFERENCE = "The museum opens at 9 am every day."
MODELS = ["reader", "contextual", "multilingual", "semantiklue", "ukp"]

scalars = st.sampled_from(["asc", "desc", "", "é\n", "5", 5, 6, -0.5, True, False, None])
keys = st.sampled_from(["op", "max_size", "é", ""])
values = st.recursive(
    scalars, lambda inner: st.lists(inner, max_size=3) | st.dictionaries(keys, inner), max_leaves=6
)


def fails(result):
    return any(difference.is_serious for difference in result.differences)


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["kind"])
def test_an_exact_change_fails_and_another_spelling_passes(case):
    result = semsim.compare(case["a"], case["b"], case["model"] or "reader")
    assert fails(result) == (case["expect"] == "fail")
    if case["expect"] == "fail":
        assert result.score < 4


@pytest.mark.parametrize("model", ["reader", "answer"])
@given(first=values, second=values, is_same=st.booleans(), indent=st.sampled_from([None, 2]))
def test_json_passes_only_if_its_values_are_equal(model, first, second, is_same, indent):
    a, b = {"call": first, "id": 1}, {"id": 1, "call": first if is_same else second}
    fenced = f"```json\n{json.dumps(b, indent=indent, ensure_ascii=False)}\n```"
    result = semsim.compare(json.dumps(a), fenced, model, fast=True)
    are_equal = json.dumps(a, sort_keys=True) == json.dumps(b, sort_keys=True)
    assert fails(result) != are_equal
    assert result.score > 4.9 if are_equal else result.score < 2.5
    assert result.to_svg()


@pytest.mark.parametrize("model", MODELS)
@pytest.mark.parametrize(
    "output",
    ["N/A", "{}", "...", "<p></p>", f"<think>{REFERENCE}</think>", "Error: 503", "Win a prize!"],
)
def test_an_output_that_has_nothing_to_do_with_its_reference_is_critical(model, output):
    result = semsim.compare(REFERENCE, output, model, fast=True)
    assert "critical" in {difference.severity for difference in result.differences}
    assert result.score < 3 and result.verdict != "contradiction"


@pytest.mark.parametrize("model", MODELS[:3])
def test_a_poor_but_related_output_is_not_critical(model):
    result = semsim.compare(REFERENCE, "Gallery is daily for visit.", model, fast=True)
    assert "critical" not in {difference.severity for difference in result.differences}


@pytest.mark.parametrize(
    ("a", "b", "verdict"),
    [
        ("The shop is open.", "The shop is closed.", "contradiction"),
        ("Is the shop open?", "Is the shop closed?", "neither"),
        ("Open the door.", "Close the door.", "neither"),
        ("hot", "cold", "neither"),
        ("A man plays guitar in the park.", "A man plays guitar.", "b-follows"),
        ("Staff must wear a helmet.", "Staff may wear a helmet.", "neither"),
    ],
)
def test_the_verdict_on_a_failing_pair(a, b, verdict):
    result = semsim.compare(a, b)
    assert fails(result) and result.verdict == verdict


@pytest.mark.parametrize(
    ("a", "b", "said"),
    [
        ("Your plan will renew.", "Your plan won't renew.", "B negates “renew”"),
        (
            "You must show the card; if you forget it, you will be charged the full fare.",
            "You must show the card; if you forget it, you won't be charged the full fare.",
            "B negates “charged”",
        ),
        ("It is **ten euros** now.", "It is *nine euros* now.", "“ten euros” became “nine euros”"),
        ('{"op": "gte"}', '{"op": "lte"}', '“op: "gte"” became “op: "lte"”'),
        (
            "1. Mix it.\n2. Bake it.\n3. Serve it.",
            "1. Bake it.\n2. Serve it.\n3. Mix it.",
            "“Mix it.” comes before “Bake it.” in A, but after it in B",
        ),
    ],
)
def test_one_change_is_told_once_and_without_markdown(a, b, said):
    assert [difference.text for difference in semsim.compare(a, b).differences] == [said]


@pytest.mark.parametrize(("a", "b"), [("on Tuesday", "on Friday"), ("in March", "in June")])
def test_a_weekday_or_month_is_labelled_as_a_date(a, b):
    model = semsim.load_model("reader")
    (found,) = Comparison.of(f"It opens {a}.", f"It opens {b}.", model).differences
    assert found.text.startswith("The date") and kind_name(found.kind, found.text) == "date"


def test_json_lines_are_compared_by_key():
    calls = '{"op": "gte", "v": 5}\n{"op": "eq", "v": 2}'
    (difference,) = semsim.compare(calls, calls.replace("gte", "lte")).differences
    assert difference.text == '“op: "gte"” became “op: "lte"”'
