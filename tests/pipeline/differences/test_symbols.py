"""Signs that the network does not read. The pairs are model-labelled."""

import pytest

import semsim


@pytest.mark.parametrize(
    ("a", "b", "is_changed"),
    [
        ("The change was +3%.", "The change was ±3%.", True),
        ("±3 mm", "3 mm", True),
        ("Drift: +/- 0.5 s", "Drift: 0.5 s", True),
        ("The change was +3%.", "The change was 3%.", False),
        ("The rod is 10 ± 2 mm long.", "The rod is 10 +/- 2 mm long.", False),
    ],
)
def test_a_tolerance_is_not_a_plain_amount(a, b, is_changed):
    result = semsim.compare(a, b, fast=True)
    kinds = [difference.kind for difference in result.differences if difference.is_serious]
    assert kinds == (["number"] if is_changed else [])
    assert (result.score < 3) == is_changed
