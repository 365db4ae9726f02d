"""What a language must say about its numbers, beyond the number words that text2num knows."""

import re
from dataclasses import dataclass
from functools import cache

from semsim.core.quantity import Unit
from semsim.core.scripts import COMBINING, HANGUL, UNSPACED
from semsim.lang.common.quantities.units import SYMBOLS, UNITS

_FIGURES = (
    r"\d{4}-\d\d-\d\d(?!\d)|\d\d?-\d\d?-\d{4}(?!\d)"  # dates
    r"|[1-9]\d{0,2}(?:['\u00a0\u2009\u202f ]\d{3})+(?:[.,]\d+)?(?![:/]|[., ]?\d)"  # 12 000
    r"|(?:[01]?\d|2[0-4])(?::[0-5]\d){1,2}(?!\d)"  # a time; any other colon parts two numbers
    r"|\d{4}(?=/\d+(?![/\d]))"  # the first year of 2019/20
    r"|(?:(?<!\S)\.)?\d+(?:[.,/]\d+)*"
)
_SINGLE = f"½¼¾⅓⅔{UNSPACED}{HANGUL}"
_WORD = rf"[^\W\d_{_SINGLE}](?:[^\W\d_{_SINGLE}]|[{COMBINING}])*"
PIECE = re.compile(rf"{_FIGURES}|[{_SINGLE}]|{_WORD}|[^\w\s-]|(?<!\w)-|-(?![^\W\d_])")
"""A run of figures, a word or a mark. A hyphen within a compound is like a space.

In scripts that write a number in one with what follows it, each character is a piece.
"""


@dataclass(frozen=True, eq=False, kw_only=True)
class Numerals:
    """The words in which one language writes its numbers, units, dates and times.

    Most fields are lists of lower-case phrases, parted by spaces. `per_cent` is a phrase of two
    words, and `day|s` stands for `day days`. A table gives each list a meaning, as in
    `1e3: thousand; 1e6: million`. Without meanings, its lists count from 1.
    """

    decimal_marks: str
    scales: str
    """A table of what multiplies a number."""
    numbers: str
    """A table of the number words that text2num lacks."""
    fractions: str
    """A table of denominators."""
    articles: str
    """The articles that also mean 1."""
    loose: str
    """Other number words that often mean something else."""
    units: str
    """A table of names for the keys of `UNITS`."""
    months: str
    """A table from January. Each list begins with the name in full."""
    weekdays: str
    """A table from Monday."""
    ordinal_endings: str = ""
    """What follows the figures of an ordinal, as in 3rd."""
    decade_endings: str = ""
    """What follows the figures of a decade, as in 1960s."""
    roman_endings: str = ""
    """What follows a Roman numeral that is an ordinal, as in XIXe."""
    plural_ending: str = ""
    """What makes a scale vague where it stands alone, as in `millions`."""
    small_change: str = ""
    """A table of the coins whose letter follows a number below 100, as in 90p."""
    suffixes: str = ""
    """What is written in one word with a number, as `einhalb` in `zweieinhalb`."""
    zeros: str = ""
    """What means 0 only among other digits."""
    repeats: str = ""
    """A table of the words that repeat a digit, as in `double five`."""
    and_: str = ""
    and_a_half: str = ""
    of: str = ""
    """What stands between a number and its unit, or between the parts of a date."""
    about: str = ""
    """What makes the next number approximate."""
    limits: str = ""
    """A table of what precedes a limit: `lower: at_least; above: over`. See `Quantity.limit`."""
    limits_after: str = ""
    """The same for what follows one: `lower: or_more`."""
    minus: str = ""
    not_minus: str = ""
    """Idioms that end in one of `minus`, as the Spanish `al menos` does."""
    below_zero: str = ""
    from_: str = ""
    """This and the next two are the words of a range."""
    to: str = ""
    between: str = ""
    versioned: str = ""
    """Nouns after which 3.10 is not 3.1."""
    year_quarter: str = ""
    """The word for a quarter of the year."""
    is_month_first: bool = False
    """Whether a date may have its month before its day."""
    date_marks: str = ""
    """A table of what follows the number of a `year`, a `month` and a `day`, as in 2025年5月3日."""
    not_months: str = ""
    """Names of months that are other words in lower case."""
    at: str = ""
    """What announces a time of day."""
    o_clock: str = ""
    named_hours: str = ""
    """A table for noon and midnight."""
    named_minutes: str = ""
    """A table for a quarter and a half."""
    before_hour: str = ""
    """A table of the signs of minutes that come first: `1: past; -1: to`."""
    after_hour: str = ""
    """The same for minutes that follow their hour, as in `nueve menos diez`."""
    hour_offsets: str = ""
    """A table of minutes that need no such word: `-30: halb`."""
    day_parts: str = ""
    """A table of the hours at which `am`, `pm` and the like begin. Each lasts twelve hours."""

    def unit(self, name: str) -> Unit | None:
        """Return the unit that a single lower-case word names, if it names one."""
        symbol = phrases(self.unit_names).get((name,))
        return UNITS[symbol] if symbol else None

    @property
    def unit_names(self) -> str:
        """The table of `units`, with the symbols that all languages share."""
        return _with_symbols(self.units)


@cache
def _with_symbols(units: str) -> str:
    return f"{SYMBOLS}; {units}"


@cache
def phrases(table: str) -> dict[tuple[str, ...], str]:
    """Return the meaning of each phrase of a list or table. A phrase is a tuple of its pieces."""
    meanings = {}
    for number, entry in enumerate(table.split(";"), 1):
        meaning, _, listed = entry.rpartition(": ")
        for notation in listed.split():
            stem, *endings = notation.split("|")
            for ending in ["", *endings]:
                pieces = PIECE.findall((stem + ending).replace("_", " "))
                meanings[tuple(pieces)] = meaning.strip() or str(number)
    return meanings
