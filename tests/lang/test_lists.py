"""Each language's numbers and negators, on words split by hand, so that no parser is needed."""

import re

import pytest

from semsim.core.text import Text, Word
from semsim.errors import InputError
from semsim.lang import registry
from semsim.lang.registry import LANGUAGES

SAMPLES = {
    # The numbers are 1234.5, 23 and 2.5 billion; then a negation, and a negator that is none.
    "en": ("1,234.5 or twenty-three or 2.5 billion", "It is not here", "not only here"),
    "de": ("1.234,5 oder dreiundzwanzig oder 2,5 Milliarden", "Er ist nie da", "nicht nur da"),
    "es": ("1.234,5 o veintitrés o 2.500 millones", "No vino nadie", "sin embargo vino"),
    "fr": ("1 234,5 ou vingt-trois ou 2,5 milliards", "Il n'est pas là", "Il n'a que lui"),
    "it": ("1.234,5 o ventitré o 2,5 miliardi", "Non vede nessuno", "non solo qui"),
    "nl": ("1.234,5 of drieëntwintig of 2,5 miljard", "Er is geen tijd", "niet alleen hier"),
    "pt": ("1.234,5 ou vinte e três ou 2,5 bilhões", "Não vi nada", "sem dúvida vi"),
}


def split(string):
    found = re.finditer(r"[^\s']+'?", string)
    words = [
        Word(k, m[0], m[0].lower(), "X", "X", 0, "dep", "", 0, m.start(), False, False)
        for k, m in enumerate(found)
    ]
    return Text(string, tuple(words), (), frozenset())


def numbers(code, string):
    return LANGUAGES[code].numerals.read(split(string), code)


@pytest.mark.parametrize("code", LANGUAGES)
def test_a_language_reads_its_numbers_and_negations(code):
    figures, negated, affirmed = SAMPLES[code]
    found = numbers(code, figures)
    assert [max(number.values) for number in found] == [1234.5, 23, 2.5e9]
    negators = LANGUAGES[code].negators
    assert len(negators.find(split(negated))) == 1
    assert negators.find(split(affirmed)) == []


@pytest.mark.parametrize(
    ("code", "theirs", "english", "is_same"),
    [
        ("de", "1,234", "1,234", False),
        ("de", "3 Billionen", "3 billion", False),
        ("de", "3 Billionen", "3 trillion", True),
        ("de", "80 Kilometer", "50 miles", True),
        ("de", "3 Tage", "3 weeks", False),
        ("de", "15.30 Uhr", "3:30 pm", True),
        ("de", "5 Mio. €", "$5 million", False),
        ("de", "März", "April", False),
        ("es", "1,234.5", "1,234.5", True),
        ("es", "siglo XIX", "19th century", True),
        ("es", "-5 °C", "5 °C", False),
        ("fr", "15 h 30", "15:30", True),
        ("fr", "quatre-vingt-dix", "90", True),
        ("it", "anni 60", "1960s", True),
        ("pt", "segunda-feira", "Monday", True),
    ],
)
def test_numbers_are_compared_by_their_value(code, theirs, english, is_same):
    (own,), (other,) = numbers(code, theirs), numbers("en", english)
    assert own.equals(other) == other.equals(own) == is_same


@pytest.mark.parametrize("choice", ["", "xx", "de,en,fr", "de;en", 3])
def test_a_wrong_choice_lists_the_codes(choice):
    with pytest.raises(InputError, match=r"nl \(Dutch\)"):
        registry.chosen(choice)
