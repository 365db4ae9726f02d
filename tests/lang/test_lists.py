"""Each language's numbers and negators, on words split by hand, so that no parser is needed."""

import pytest

from semsim.errors import InputError
from semsim.lang import registry
from semsim.lang.registry import MAIN_LANGUAGES
from tests.samples import split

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


@pytest.mark.parametrize("code", MAIN_LANGUAGES)
def test_a_language_reads_its_numbers_and_negations(code):
    figures, negated, affirmed = SAMPLES[code]
    quantities = MAIN_LANGUAGES[code].quantities(split(figures))
    assert [number.value for number in quantities] == [1234.5, 23, 2.5e9]
    negators = MAIN_LANGUAGES[code].negators
    assert len(negators.find(split(negated))) == 1
    assert negators.find(split(affirmed)) == []


@pytest.mark.parametrize("choice", ["", "qq", "de,en,fr", "de;en", 3])
def test_a_wrong_choice_lists_the_codes(choice):
    with pytest.raises(InputError, match=r"nl \(Dutch\)"):
        registry.chosen(choice)
