"""Context, literals, repeats and copies. The cases are model-labelled."""

import json

import pytest

import semsim
from semsim.pipeline.scoring.comparison import Comparison, breakdown, total
from tests.samples import FIXTURES

LINES = (FIXTURES / "structure-cases.jsonl").read_text("utf-8").splitlines()
CHECKED = {"verbatim", "repetition", "untranslated"}
MOVED = "Safe:\n- Tea\n- Milk\n\nUnsafe:\n- Gin", "Safe:\n- Tea\n\nUnsafe:\n- Gin\n- Milk"
RELINKED = "See [the guide](/v1).", "See [the guide](/v2)."


@pytest.mark.parametrize("case", list(map(json.loads, LINES)), ids=lambda case: case["kind"])
def test_only_a_change_of_meaning_is_serious(case):
    result = semsim.compare(case["a"], case["b"], language=case["language"])
    is_serious = any(difference.is_serious for difference in result.differences)
    assert is_serious == (case["expect"] == "fail")


@pytest.mark.parametrize(
    ("language", "a", "b"),
    [
        ("en,de", "She read The Lord of the Rings.", "Sie las The Lord of the Rings."),
        ("de,en", 'Er rief "the show must go on".', 'He cried "the show must go on".'),
        ("en,de", "%s has %d messages.<br>", "%2$d Nachrichten hat %1$s.<br />"),
        ("en,de", '<img src="a" alt="A dog"/> Look!', '<img src="a" alt="Ein Hund"/> Schau!'),
        ("es,en", "Llovía y llovía y llovía.", "It rained and rained and rained."),
        ("en,es", "Bank of America", "Bank of America"),
    ],
)
def test_a_right_translation_passes_the_checks(language, a, b):
    assert CHECKED.isdisjoint(d.kind for d in semsim.compare(a, b, language=language).differences)


@pytest.mark.parametrize("name", ["reader", "contextual", "multilingual"])
@pytest.mark.parametrize(
    ("pair", "said"),
    [
        (MOVED, "“Milk” stands under “Safe” in A, but under “Unsafe” in B"),
        (RELINKED, "“/v1” became “/v2”"),
    ],
)
def test_a_check_costs_points_with_every_finder(name, pair, said):
    model = semsim.load_model(name)
    comparison = Comparison.of(*pair, model)
    (found,), explanation = comparison.differences, comparison.explanation
    assert found.text == said and found.cost > 0.5
    shown = explanation.baseline + sum(map(total, breakdown(comparison).values()))
    assert shown == pytest.approx(explanation.score, abs=0.011)
    pairs = model.read([pair[::-1]])
    assert model.predict(pairs, model.features(pairs))[0] == pytest.approx(explanation.score)


def test_a_copy_of_the_source_scores_nothing_whichever_text_sorts_first():
    source = "Please close the door when you leave."
    for copy in (source, source.lower(), f"{source[:-1]}!"):
        result = semsim.compare(source, copy, language="en,de")
        assert result.score < 0.5 and result.differences[0].kind == "untranslated"


@pytest.mark.parametrize("name", ["reader", "contextual", "multilingual"])
def test_a_trace_costs_nothing(name):
    pair = "It is Oslo.", "<think>Bergen? No.</think>It is Oslo."
    comparison = Comparison.of(*pair, semsim.load_model(name))
    assert comparison.explanation.score == 5 and not comparison.differences
    assert list(comparison.pair.findings.framing[1]) == [0, 1, 2, 3]


def test_a_claim_may_not_invent_an_address():
    source = "The shop opens at nine. Orders go to https://shop.example/order."
    right, wrong = (
        semsim.compare(source, f"Orders go to {url}.", "support").differences
        for url in ("https://shop.example/order", "https://shop.example/orders")
    )
    assert [[d.text for d in listed if d.kind == "verbatim"] for listed in (right, wrong)] == [
        [],
        ["The source does not have “https://shop.example/orders”"],
    ]
