import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from semsim.lang.en.quantities import quantities_in
from tests.samples import parse


@pytest.mark.parametrize(
    ("a", "b", "equal"),
    [
        ("twenty", "20", True),
        ("3.2%", "3.2 percent", True),
        ("two thousand four hundred and five", "2,405", True),
        ("$2.5m", "2,500,000 dollars", True),
        ("half an hour", "30 minutes", True),
        ("three quarters", "75 per cent", True),
        ("twenty-first", "21st", True),
        ("3 pm", "15:00", True),
        ("14.20", "14:20", True),
        ("14.25", "14:20", False),
        ("minus five", "-5", True),
        ("£4", "four pounds", True),
        ("100°C", "212 degrees Fahrenheit", True),
        ("40°C", "40°F", False),
        ("1.5", "15", False),
        ("9 am", "9 pm", False),
        ("2 kg", "2 g", False),
        ("1,000,000", "1,000,001", False),
        ("€5", "$5", False),
        ("nineteen eighty four", "1984", True),
        ("twenty oh five", "2005", True),
        ("nineteen eighty four", "1948", False),
        ("ten thirty", "10:30", True),
        ("four fifteen pm", "16:15", True),
        ("a hundred and one", "101", True),
        ("two and a half million", "2.5 million", True),
        ("2025-03-14", "March 14th, 2025", True),
        ("the twenty-first of June", "June 21", True),
        ("3/4/2025", "3 April 2025", True),
        ("2025-03-04", "3 April 2025", False),
        ("14 March 2025", "14 March 2024", False),
        ("Q3", "third-quarter", True),
        ("Q3", "three quarters", False),
        ("version 3.10", "version 3.1", False),
        ("version 2.4.1", "v2.4.1", True),
        ("1.2.3", "1.23.0", False),
        ("3.10", "3.1", True),
        ("300 yen", "300 yuan", False),
        ("¥300", "300 yuan", True),
    ],
)
def test_quantities(a, b, equal):
    (first,), (second,) = (quantities_in(parse(text)) for text in (a, b))
    assert first.equals(second) == second.equals(first) == equal


PIECES = "0 1 12 2020 1e999 ½ ² ٣ . , : / - % $ k m pm st half third and point minus a of May zero"
pieces = st.sampled_from([*PIECES.split(), "hundred", "million", "km", "°F", "9" * 400, *" " * 9])


@settings(max_examples=100)
@given(st.lists(pieces, min_size=1, max_size=9))
def test_any_figures_give_quantities_that_equal_themselves(figures):
    found = quantities_in(parse(f"It is {''.join(figures)}"))
    assert all(quantity.equals(quantity) for quantity in found)
