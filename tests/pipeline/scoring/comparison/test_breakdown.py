import re
from decimal import Decimal
from functools import cache
from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from semsim.core.difference import Difference
from semsim.pipeline.scoring import models
from semsim.pipeline.scoring.comparison import Comparison, breakdown, total
from semsim.pipeline.scoring.comparison.rounding import apportion
from semsim.pipeline.scoring.models.model import Contribution, Explanation
from semsim.render import charts
from semsim.render.html import macros
from semsim.render.typography import grade, signed
from tests.samples import pair_of

amounts = st.floats(-2, 2) | st.integers(-300, 300).map(lambda n: n / 200)
PAIR = "Maria did not buy 3 red lamps in Oslo on Monday.", "Susan sold 4 lamps and a rug in Rome."


def printed(number):
    return Decimal(re.sub("<.*?>", "", number).replace("−", "-"))


def test_the_largest_remainder_takes_the_missing_hundredth():
    assert apportion([0.333, 0.334, 0.333], 100) == [33, 34, 33]
    assert apportion([-0.006, -0.007, 0], -1) == [0, -1, 0]


@given(st.lists(amounts, max_size=40))
def test_parts_add_up_and_none_moves_by_more_than_a_hundredth(values):
    whole = round(100 * sum(values))
    shown = apportion(values, whole)
    assert sum(shown) == whole
    assert all(abs(n - 100 * v) <= 1 and n * v >= 0 for n, v in zip(shown, values, strict=True))


@cache
def any_pair():
    return pair_of("A dog.", "A cat.")


@given(st.floats(0, 5), st.lists(st.floats(0.001, 1), max_size=9), st.lists(amounts, max_size=5))
def test_any_breakdown_adds_up_and_keeps_the_costs_of_the_differences(baseline, costs, others):
    parts = [Contribution("number_cost", "reader", sum(costs), -sum(costs), "", "")]
    for k, amount in enumerate(others):
        parts.append(Contribution(str(k), ["meaning", "coverage"][k % 2], 1, amount, "", ""))
    found = Explanation(baseline + total(parts), baseline, tuple(parts))
    differences = [Difference("number", [], [], "", "major", cost, {}) for cost in costs]
    groups = breakdown(SimpleNamespace(explanation=found, differences=differences, pair=any_pair()))
    shown = [printed(signed(part.contribution)) for group in groups.values() for part in group]
    assert printed(f"{baseline:.2f}") + sum(shown) == printed(f"{found.score:.2f}")
    assert [signed(part.contribution) for part in groups.get("A changed number", [])] == [
        signed(-cost) for cost in costs
    ]


@pytest.mark.parametrize("name", ["reader", "contextual", "semantiklue", "ukp"])
def test_the_list_the_chart_and_the_terminal_show_the_same_sum(name, run):
    comparison = Comparison.of(*PAIR, models.load(name))
    found, groups = comparison.explanation, breakdown(comparison)
    listing = macros("compare").contributions(found, groups, "")
    numbers = list(map(printed, re.findall(r"<b>(.*?)</b>", listing)))
    assert sum(numbers[:-1]) == numbers[-1] == printed(f"{found.score:.2f}")
    for family, whole in zip(listing.split("<details")[1:], numbers[1:-1], strict=True):
        assert sum(map(printed, re.findall(r"<td>([^<]*)</td></tr>", family))) == whole

    steps = [(title, total(parts)) for title, parts in groups.items()]
    chart = charts.waterfall(("Baseline", found.baseline), steps, "Score")
    assert [printed(label.text) for label in chart.layout.annotations] == numbers

    terminal = run("compare", *PAIR, "--model", name)[1].partition("adds up\n")[2]
    lines = re.findall(r"^ {2,3}(\S+)  .*\n((?: {9}.*\n)*)", terminal, re.MULTILINE)
    assert [printed(number) for number, _ in lines] == numbers
    for number, features in lines:
        named = [printed(line.split()[0]) for line in features.splitlines()]
        assert not named or sum(named) == printed(number)


@pytest.mark.parametrize("pair", [PAIR, ("Cats never purr.", "Taxes rose by 5% in Peru.")])
def test_a_difference_shows_one_cost(pair):
    comparison = Comparison.of(*pair, models.load("reader"))
    parts = {p.title: p.contribution for group in breakdown(comparison).values() for p in group}
    assert comparison.differences
    for difference in comparison.differences:
        assert difference.cost < 0.005 or grade(difference).endswith(signed(parts[difference.text]))
