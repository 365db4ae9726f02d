"""Workings against sums done by hand and by Python, and the verdicts that rest on them."""

import re
from itertools import permutations

import pytest
from hypothesis import given
from hypothesis import strategies as st

import semsim
from semsim.core.parsed_pair import ParsedPair
from semsim.core.passage import Passage
from semsim.pipeline.parsing.sentences import sentences
from semsim.pipeline.scoring.models.pipelines import LEXICAL_PIPELINE
from semsim.pipeline.tasks.support.arithmetic.calculations import Calculation, combined
from semsim.pipeline.tasks.support.arithmetic.search import Calculator, Target
from semsim.pipeline.tasks.support.arithmetic.workings import with_workings
from tests.samples import parse

PLANS = (
    "The Free plan costs $0 and allows 3 users. The Team plan costs $8 per user per month, or $84 "
    "per user per year. Charities get 25% off. Files may be up to 2 GB. Support answers within 48 "
    "hours. The daily backup starts at 23:30 and takes 50 minutes. Trials last 21 days."
)


def claims_of(source, question, reply):
    texts = ParsedPair(parse(source), parse(reply), LEXICAL_PIPELINE, question=question)
    evidence = list(range(len(texts.a.words)))
    return with_workings(texts, [Passage(evidence, s.words, 0) for s in sentences(texts.b)])


def workings(source, question, reply):
    return [working for claim in claims_of(source, question, reply) for working in claim.workings]


@pytest.mark.parametrize(
    ("question", "reply", "expected"),
    [
        ("What do 6 users cost on Team?", "That is $48 a month.", ["6 users × $8 = $48"]),
        ("What does a charity pay a year?", "A charity pays $63 per user.", ["$84 − 25% = $63"]),
        ("How long is the trial?", "It lasts three weeks.", ["21 days = three weeks"]),
        ("When does the backup end?", "It ends at 00:20.", ["23:30 + 50 minutes = 00:20"]),
        ("My file is 2.6 GB.", "It is 600 MB too large.", ["2.6 GB − 2 GB = 600 MB"]),
        ("My trial began on 20 March.", "It ends on 10 April.", ["20 March + 21 days = 10 April"]),
        ("What is the yearly price per month?", "It is $7 a month.", ["$84 ÷ 12 = $7"]),
        (
            "What do 7 users pay a month at a charity?",
            "You pay $42. The full price would be $56.",
            ["$56 − 25% = $42", "7 users × $8 = $56"],
        ),
    ],
)
def test_a_number_that_follows_has_its_working(question, reply, expected):
    assert workings(PLANS, question, reply) == expected


@pytest.mark.parametrize(
    ("question", "reply"),
    [
        ("What do 6 users cost on Team?", "That is $47.50 a month."),
        ("What does Team cost?", "It costs $58."),  # $8 + 50 minutes
        ("How large may a file be?", "Up to 50 GB."),  # 2 GB + 48 hours
        ("When does the backup end?", "It ends at 00:40."),
    ],
)
def test_a_wrong_or_senseless_sum_has_none(question, reply):
    assert workings(PLANS, question, reply) == []


@pytest.mark.parametrize(
    "summary",
    ["The third reviewer was pleased.", "It closes at 7 pm.", "It is open seven days a week."],
)
def test_a_summary_is_given_no_working_by_accident(summary):
    source = "It opens at 11:00 or 12:00 and closes at 20:00 each day. Reviewers gave it 4 and 1."
    assert workings(source, "", summary) == []


def test_a_number_of_the_question_needs_no_working():
    (claim,) = claims_of(PLANS, "Can 17 users share Team?", "Yes, 17 users can.")
    assert (claim.workings, claim.computed) == ((), (2,))


def test_a_rounded_result_says_so():
    source = "The bill of €100 is shared equally by 3 guests."
    assert workings(source, "", "Each guest pays €33.33.") == ["€100 ÷ 3 guests ≈ €33.33"]


def operands_of(values):
    topics = frozenset(["number"])
    return [Calculation(n, None, str(n), 1, frozenset([(n, None)]), "", topics) for n in values]


def results_of(operands):
    """By brute force, every calculation on three operands."""
    for first, second, third in permutations(operands):
        for part in combined(first, second):
            yield from combined(part, third)
            yield from combined(third, part)


THREE_NUMBERS = st.lists(st.integers(2, 500), min_size=3, max_size=3, unique=True)


@given(THREE_NUMBERS)
def test_a_working_reads_as_python_computes_it(values):
    for result in results_of(operands_of(values)):
        expression = result.text.translate(str.maketrans("×÷−", "*/-"))
        assert re.fullmatch(r"[\d ()*/+-]+", expression)
        assert eval(expression) * (100 if result.unit else 1) == pytest.approx(result.value)


@given(THREE_NUMBERS, st.data())
def test_the_search_finds_all_that_brute_force_finds(values, data):
    operands = operands_of(values)
    result = data.draw(st.sampled_from(list(results_of(operands))))
    target = Target(result.value, result.unit, "", rounding=0)
    solution = Calculator(operands, asked=()).solve(target, spare_bits=20, without=None)
    assert solution.calculation.value == pytest.approx(result.value)
    assert solution.calculation.bits <= result.bits


@pytest.mark.parametrize("fast", [False, True])
def test_a_right_sum_is_backed_and_shown(fast, run):
    arguments = PLANS, "For 6 users, that is $48 a month."
    question = "What do 6 users cost on Team?"
    result = semsim.compare(*arguments, "support", question=question, fast=fast)
    assert result.passed and result.claims[0]["workings"] == ["6 users × $8 = $48"]
    assert "6 users × $8 = $48" in result._repr_html_()
    flags = ["--model", "support", "--question", question, *(["--fast"] if fast else [])]
    assert "Worked out: 6 users × $8 = $48" in run("compare", *arguments, *flags)[1]


@pytest.mark.parametrize("total", ["$46", "$56", "$92", "$504"])  # $84 + $8, and 6 × $84
def test_a_wrong_sum_fails_and_shows_no_working(total):
    reply, question = f"For 6 users, that is {total} a month.", "What do 6 users cost on Team?"
    result = semsim.compare(PLANS, reply, "support", question=question, fast=False)
    assert not result.passed and result.claims[0]["workings"] == []


def test_a_wrong_total_is_not_set_against_the_price_of_one():
    source, question = "A locker costs £7 a week.", "How much is it for 5 weeks?"
    result = semsim.compare(source, "It costs £45.", "support", question=question)
    (found,) = result.differences
    assert found.text == "The source does not back “£45”"
