"""How a difference quotes its words."""

import pytest

import semsim


@pytest.mark.parametrize(
    ("model", "frame", "a", "b", "said"),
    [
        ("support", "The laser draws {}", "5 mW.", "5 MW.", "The source says “5 mW”, not “5 MW”"),
        ("reader", "It draws {} That is all.", "5 mW.", "5 MW.", "“5 mW” became “5 MW”"),
        ("reader", "Come at {}", "5 p.m.", "6 p.m.", "“5 p.m.” became “6 p.m.”"),
    ],
)
def test_a_unit_is_quoted_without_the_full_stop_of_its_sentence(model, frame, a, b, said):
    result = semsim.compare(frame.format(a), frame.format(b), model, fast=True)
    assert [difference.text for difference in result.differences] == [said]
