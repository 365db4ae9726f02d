import pytest

import semsim


@pytest.mark.parametrize(
    ("b", "label"),
    [
        ("A girl is painting a fence", "entailment"),
        ("A tall girl is not painting a fence", "contradiction"),
        ("Two boys are eating noodles", "neutral"),
    ],
)
def test_entailment(b, label):
    assert semsim.compare("A tall girl is painting a fence", b, "entailment").label == label


def test_the_entailment_card_states_its_licence():
    assert "non-commercial" in semsim.load_model("entailment").card["licence"]


def test_all_features_leave_out_the_non_commercial_one():
    columns = semsim.score([("A dog barks.", "A cat.")], "contextual", features="all").columns
    assert "lemma_overlap" in columns
    assert "entailment_score" not in columns
