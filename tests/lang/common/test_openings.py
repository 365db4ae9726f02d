"""The check that spares most words the rules for quantities skips nothing that those would read."""

from dataclasses import astuple
from functools import cache
from unittest.mock import patch

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from semsim.lang.common.quantities import reader
from semsim.lang.common.quantities.numerals import phrases
from semsim.lang.common.quantities.openings import may_open_quantity
from semsim.lang.common.quantities.scanner import Scanner
from semsim.lang.common.quantities.units import CURRENCY_SIGNS
from semsim.lang.registry import LANGUAGES, MAIN_LANGUAGES
from tests.samples import split

CODES = [*MAIN_LANGUAGES, "ru", "tr", "ar", "zh", "ko"]
OTHER_PIECES = "0 3 12 2020 .5 1/2 9:15 03/04/25 24.12. ½ ٣ 三 . , : ( ) - − – ★ ☆ Q3 XIV XIXe dog"
NUMBER_WORDS = "five twenty third fünf acht cinco cinq cinque vijf пять beş"


@cache
def vocabulary(code):
    """Return the phrases of every table of the language, whether or not one opens a quantity."""
    language = LANGUAGES[code]
    numerals = language.numerals if code in MAIN_LANGUAGES else language._number_words().numerals
    tables = [table for table in astuple(numerals) if isinstance(table, str)]
    listed = [" ".join(phrase) for table in [*tables, CURRENCY_SIGNS] for phrase in phrases(table)]
    return sorted({*listed, *OTHER_PIECES.split(), *NUMBER_WORDS.split()})


def assert_nothing_is_skipped(code, string):
    quantities = LANGUAGES[code].quantities
    with patch.object(reader, "may_open_quantity", return_value=True):
        expected = quantities(split(string))
    assert list(map(vars, quantities(split(string)))) == list(map(vars, expected))


@pytest.mark.parametrize("code", CODES)
def test_no_phrase_of_any_table_is_skipped(code):
    for ending in ("", "5", " 8", " five nine", " past nine", " vor acht"):
        assert_nothing_is_skipped(code, " ; ".join(phrase + ending for phrase in vocabulary(code)))


@settings(max_examples=300, derandomize=True, deadline=None)
@given(st.sampled_from(CODES), st.data())
def test_no_quantity_of_any_text_is_skipped(code, data):
    phrase = st.sampled_from(vocabulary(code)) | st.sampled_from(OTHER_PIECES.split())
    spaced = st.tuples(phrase, st.sampled_from([" ", "", "-"])).map("".join)
    assert_nothing_is_skipped(code, "".join(data.draw(st.lists(spaced, min_size=1, max_size=8))))


@pytest.mark.parametrize("piece", ["dog", "It", "the", "metres", ",", '"'])
def test_an_ordinary_word_or_mark_is_skipped(piece):
    assert not may_open_quantity(Scanner(split(piece), MAIN_LANGUAGES["en"].numerals, "en"))
