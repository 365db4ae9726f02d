import pytest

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
        ("minus five", "-5", True),
        ("£4", "four pounds", True),
        ("100°C", "212 degrees Fahrenheit", True),
        ("40°C", "40°F", False),
        ("1.5", "15", False),
        ("9 am", "9 pm", False),
        ("2 kg", "2 g", False),
        ("1,000,000", "1,000,001", False),
        ("€5", "$5", False),
    ],
)
def test_quantities(a, b, equal):
    (first,), (second,) = (quantities_in(parse(text)) for text in (a, b))
    assert first.equals(second) == second.equals(first) == equal
