"""The reader in all seven languages. Only English is parsed; the others are split at spaces."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from semsim.lang.common.quantities.numerals import phrases
from semsim.lang.common.quantities.units import UNITS
from semsim.lang.registry import MAIN_LANGUAGES
from tests.samples import parse, split

# Each line has two quantities, and between them = or ≠. English needs no code.
PAIRS = """
twenty = 20
3.2% = 3.2 percent
two thousand four hundred and five = 2,405
two million three hundred thousand = 2.3 million
a hundred and one = 101
two and a half million = 2.5 million
half a million = 500k
half a dozen = 6
twenty-first = 21st
thirty (30) days = 30 days
1.5 ≠ 15
3.10 = 3.1
1,000,000 ≠ 1,000,001
1234567890123456789 ≠ 1234567890123456780
$2.5m = 2,500,000 dollars
$3,600 = 3600
3,600.00 = 3600
£4 = four pounds
€5 ≠ $5
300 yen ≠ 300 yuan
¥300 = 300 yuan
twelve dollars and fifty cents = $12.50
twelve fifty = $12.50
minus five = -5
-11 ≠ 11
-$5 = $-5
five degrees below zero = −5 °C
half an hour = 30 minutes
an hour and a half = 90 minutes
1 hour 20 minutes = 80 min
1 hour ≠ 61 minutes
three quarters = 75 per cent
a third of = 33%
2 1/2 = 2½
1 ≠ 100%
2 kg ≠ 2 g
5 kg ≠ 5 km
60 miles per hour = 97 km/h
100°C = 212 degrees Fahrenheit
40°C ≠ 40°F
20 degrees ≠ 68 degrees
2.5 million = 2,487,000
2 million ≠ 2.4 million
3.14 = 3.14159
3.15 ≠ 3.14159
5 mg ≠ 5.04 mg
about 300 = 291
two thousand ≠ 2005
3 pm = 15:00
9 am ≠ 9 pm
12 am = midnight
14.20 = 14:20
0200 = 02:00
0200 ≠ 14:00
1745 = 5:45 pm
1275 ≠ 13:15
14.25 ≠ 14:20
ten thirty = 10:30
four fifteen pm = 16:15
five thirty p m = 17:30
nine oh five am = 09:05
a quarter past nine = 9:15
a quarter to nine ≠ 9:15
twenty to one = 12:40
at ten to twelve = 11:50
half past six in the evening = 18:30
seven o'clock = 7:00
eleven at night = 23:00
nineteen eighty four = 1984
nineteen eighty four ≠ 1948
twenty oh five = 2005
four one oh seven = 4107
four one oh seven ≠ 4170
double five three = 553
zero zero seven = 007
zero zero seven ≠ 0007
five five five, oh one two three = 555-0123
2025-03-14 = March 14th, 2025
the twenty-first of June = June 21
May third twenty twenty five = 2025-05-03
3/4/2025 = 3 April 2025
03/04/2025 ≠ 04/03/2025
03/04/2025 = 3/4/25
2025-03-04 ≠ 3 April 2025
14 March 2025 ≠ 14 March 2024
9/11 = September 11
in March ≠ in April
on Monday ≠ 1
Q3 = third-quarter
Q3 ≠ three quarters
version 3.10 ≠ version 3.1
version 2.4.1 = v2.4.1
1.2.3 ≠ 1.23.0
de 1,234 ≠ 1,234
de 12.000 ≠ 12
de 1.234,5 = 1,234.5
de 3 Billionen ≠ 3 billion
de drei Billionen = 3 trillion
de 5 Mio. € = €5m
de 5 Mio. € ≠ $5 million
de 80 Kilometer = 50 miles
de 3 Tage ≠ 3 weeks
de zweieinhalb Stunden = 150 minutes
de anderthalb = 1.5
de eine Viertelstunde = 15 minutes
de zwei Drittel = two thirds
de dreimal = 3
de eine ≠ two
de 15.30 Uhr = 3:30 pm
de halb acht = half past seven
de fünf vor halb acht = 7:25
de acht Uhr zwanzig abends = 20:20
de 03.04.2025 = April 3, 2025
de 03.04.2025 ≠ March 4, 2025
de am dritten März = March 3
de im 3. Quartal = Q3
de vier eins null sieben = 4107
es 12.000 ≠ 12
es 1,234.5 = 1,234.5
es veintiún mil = 21,000
es dos mil quinientos millones de euros = €2.5bn
es un millón y medio = 1.5 million
es un veinte por ciento = 20%
es siglo XIX = 19th century
es -5 °C ≠ 5 °C
es al menos cinco = 5
es cinco grados bajo cero = -5 °C
es las nueve y media = 9:30
es las nueve menos cuarto de la noche = 8:45 pm
es 3 de abril de dos mil veinte = 2020-04-03
fr 1 234,5 = 1,234.5
fr quatre-vingt-dix = 90
fr 15 h 30 = 15:30
fr à 15h = 3 pm
fr deux heures et demie = 150 minutes
fr neuf heures moins le quart = 8:45
fr trois quarts d'heure = 45 minutes
fr le 1er mai = May 1
it anni 60 = 1960s
it alle otto e un quarto = 8:15
it mezz'ora = 30 minutes
it due miliardi di euro = €2 billion
nl tweeënhalf = 2.5
nl tien over half acht = 7:40
nl drie kwartier = 45 minutes
pt dois biliões = pt 2 biliões
pt dois bilhões = 2 billion
pt segunda-feira = Monday
pt às nove e meia = 9:30
"""


def read(written):
    code, _, rest = written.partition(" ")
    if code in MAIN_LANGUAGES:
        return MAIN_LANGUAGES[code].quantities(split(rest))
    return MAIN_LANGUAGES["en"].quantities(parse(written))


@pytest.mark.parametrize("line", PAIRS.strip().splitlines())
def test_quantities_are_compared_by_their_value(line):
    (first,), (second,) = map(read, re.split(" [=≠] ", line))
    assert first.equals(second) == second.equals(first) == (" = " in line)


@pytest.mark.parametrize(
    ("a", "b", "equal"),
    [
        ("3-1", "three to one", True),
        ("3-1", "1-3", False),
        ("de 54:41", "54-41", True),
        ("de von 20 auf 30 Euro", "from 30 to 20 euros", False),
        ("de von 20 auf 30 Euro", "to €30 from €20", True),
        ("5-10 kg", "5 g to 10 g", False),
        ("between two and three million", "2,000,000 to 3,000,000", True),
        ("1990–91", "from 1990 to 1991", True),
    ],
)
def test_the_ends_of_a_range_keep_their_order_and_share_their_unit(a, b, equal):
    in_a, in_b = read(a), read(b)
    assert len(in_a) == len(in_b) == 2
    assert [any(map(quantity.equals, in_b)) for quantity in in_a] == [equal, equal]


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("It takes ten to twelve days.", [10, 12]),
        ("She served two five-year terms.", [2, 5]),
        ("What is 3 minus 14?", [3, 14]),
        ("It costs between one hundred and two hundred.", [100, 200]),
        ("Oh, you may march for a second time.", [2]),
        ("In 2019 $5 was enough.", [2019, 5]),
    ],
)
def test_neighbours_are_not_read_as_one_quantity(text, values):
    assert [quantity.value for quantity in read(text)] == values


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("en 90p", [(90, UNITS["pence"], False)]),
        ("fr 90p", [(90, None, False)]),
        ("fr XIXe", [(19, None, True)]),
        ("fr XXème", [(20, None, True)]),
        ("nl XIXe", [(19, None, True)]),
        ("de XIXe", []),
        ("de XIX", [(19, None, True)]),
        ("en millions", [(1e6, None, True)]),
        ("es millones", [(1e6, None, True)]),
        ("de tausend", [(1e3, None, False)]),
    ],
)
def test_an_ending_is_read_only_in_the_languages_that_have_it(text, expected):
    quantities = read(text)
    assert [
        (quantity.value, quantity.unit, quantity.is_loose) for quantity in quantities
    ] == expected


def test_a_quantity_knows_its_words_and_what_it_counts():
    article, code, dose = read("Take a tablet of B12 with 2.5 ml water.")
    assert (article.is_loose, article.counted.form, code.is_in_code) == (True, "tablet", True)
    assert ([word.form for word in dose.words], dose.precision) == (["2.5", "ml"], 0.1)


@pytest.mark.parametrize("code", MAIN_LANGUAGES)
def test_a_language_names_known_units_and_the_whole_calendar(code):
    numerals = MAIN_LANGUAGES[code].numerals
    assert set(phrases(numerals.unit_names).values()) <= set(UNITS)
    assert (numerals.months.count(";"), numerals.weekdays.count(";")) == (11, 6)


@settings(max_examples=100, derandomize=True)
@given(st.integers(-(10**11), 10**11), st.sampled_from(["en,.", "de.,", "es.,", "fr ,", "pt.,"]))
def test_figures_are_read_back_with_the_marks_of_their_language(cents, style):
    written = f"{cents / 100:,.2f}".translate(str.maketrans(",.", style[2:]))
    (quantity,) = read(f"{style[:2]} {written} kg")
    assert (quantity.value, quantity.unit) == (cents / 100, UNITS["kg"])


PIECES = "0 1 12 2020 1e999 ½ ² ٣ . , : / - ( % $ k m h pm st half third and point minus a of May"
PIECES += " zero oh to past hundred million km °F halb y mil Q İ"


@settings(max_examples=300, derandomize=True)
@given(
    st.lists(st.sampled_from([*PIECES.split(), "9" * 400, *" " * 20]), max_size=12),
    st.sampled_from(sorted(MAIN_LANGUAGES)),
)
def test_any_text_gives_quantities_that_equal_themselves(pieces, code):
    assert all(quantity.equals(quantity) for quantity in read(f"{code} {''.join(pieces)}"))
