"""Makes a language's `Numerals` from Unicode's locale data (CLDR), as Babel and ICU hold it."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import Any

from babel import Locale, localedata, numbers, units

from semsim.lang.common.quantities.numerals import Numerals

_UNITS = {
    "%": "concentr-percent",
    "mm": "length-millimeter",
    "cm": "length-centimeter",
    "m": "length-meter",
    "km": "length-kilometer",
    "inch": "length-inch",
    "ft": "length-foot",
    "mile": "length-mile",
    "m²": "area-square-meter",
    "km²": "area-square-kilometer",
    "hectare": "area-hectare",
    "acre": "area-acre",
    "mg": "mass-milligram",
    "g": "mass-gram",
    "kg": "mass-kilogram",
    "ton": "mass-tonne",
    "oz": "mass-ounce",
    "pound": "mass-pound",
    "ml": "volume-milliliter",
    "l": "volume-liter",
    "gallon": "volume-gallon",
    "sec": "duration-second",
    "min": "duration-minute",
    "h": "duration-hour",
    "day": "duration-day",
    "week": "duration-week",
    "month": "duration-month",
    "year": "duration-year",
    "km/h": "speed-kilometer-per-hour",
    "mph": "speed-mile-per-hour",
    "°": "angle-degree",
    "°c": "temperature-celsius",
    "°f": "temperature-fahrenheit",
}
"""CLDR's name for each of semsim's units."""
_ABBREVIATED_UNITS = ("mm", "cm", "km", "mg", "kg", "ml")
"""The units whose short forms are read too. Those of the others are often other words."""
_CURRENCIES = {"$": "USD", "€": "EUR", "yen": "JPY", "yuan": "CNY"}
_PLURAL_SAMPLES = (1, 2, 3, 5, 11, 21, 100, 1.5)
"""Numbers that between them take each plural form of any language."""

_GENDERS = ("masculine", "feminine", "neuter")
_CASES = ("", "-genitive", "-dative", "-accusative", "-locative", "-ablative")
_SPELLING_RULES = (
    "numbering",
    "cardinal",
    "cardinal-native",
    "cardinal-native-attributive",
    *(f"cardinal-{gender}{case}" for gender in _GENDERS for case in _CASES),
)
"""ICU's rule sets for numbers in words. One that a language lacks gives its default."""
_SHORTEST_ABBREVIATED_SCALE = 3

_FOLDED = str.maketrans("ёأإآ", "еااا", "\u093c\u00ad\u200b\u064b\u064c\u064d\u064e\u064f\u0650")
"""Letters that writers exchange freely, and marks that they often leave out."""


def folded(word: str) -> str:
    """Return the spelling by which a word is looked up."""
    return unicodedata.normalize("NFC", word.replace("İ", "i").lower()).translate(_FOLDED)


def numerals_of(code: str, additions: Mapping[str, str]) -> Numerals:
    """Return the words for a locale's numbers, with additions to any field of `Numerals`."""
    fields: dict[str, Any] = dict.fromkeys(
        ("scales", "numbers", "fractions", "articles", "loose", "units", "months", "weekdays"), ""
    )
    fields["decimal_marks"] = ",."
    if localedata.exists(code):
        fields |= _from_locale(Locale.parse(code))
    for name, words in additions.items():
        separator = "; " if ": " in words else " "
        fields[name] = separator.join(filter(None, [fields.get(name), folded(words)]))
    return Numerals(**fields)


def _from_locale(locale: Locale) -> dict[str, Any]:
    long_date = locale.date_formats["long"].pattern
    months = _calendar_names(locale.months, range(1, 13))
    counts_its_months = "M月" in long_date or months[1][0][0].isdigit()
    return {
        "decimal_marks": "," if numbers.get_decimal_symbol(locale) == "," else ".",
        "scales": _table(_scales(locale)),
        "units": _table(_unit_names(locale)),
        "o_clock": _listed([*_names_of_unit(locale, "duration-hour", "long"), "h"]),
        "months": "" if counts_its_months else _table(months),
        "weekdays": _table(_calendar_names(locale.days, range(7))),
        "is_month_first": long_date.find("M") < long_date.find("d"),
    }


def _table(names: Mapping[Any, Iterable[str]]) -> str:
    """Return the names in the notation of `Numerals`."""
    lists = {meaning: _listed(phrases) for meaning, phrases in names.items()}
    return "; ".join(f"{meaning}: {listed}" for meaning, listed in lists.items() if listed)


def _listed(phrases: Iterable[str]) -> str:
    notations = ("_".join(folded(phrase).strip(" .").split()) for phrase in phrases)
    return " ".join(dict.fromkeys(n for n in notations if re.search(r"\w", n) and ":" not in n))


def _calendar_names(names: Any, keys: range) -> dict[int, list[str]]:
    """Return the full names of the months or weekdays, counted from 1."""
    return {
        number: [names[context]["wide"][key] for context in ("format", "stand-alone")]
        for number, key in enumerate(keys, 1)
    }


def _scales(locale: Locale) -> dict[float, list[str]]:
    """Return the words such as `million` and 万, from the patterns for compact numbers."""
    scales = defaultdict(list)
    for length, by_plural in locale.compact_decimal_formats.items():
        for patterns in by_plural.values():
            for magnitude, pattern in patterns.items():
                match = re.fullmatch(r"(0+)\s*([^\d;]+)", pattern.pattern.replace("'", ""))
                if not match:
                    continue
                word = match[2].strip(" .")
                if not _is_ambiguous(word, length):
                    scales[int(magnitude) / 10 ** (len(match[1]) - 1)].append(word)
    return scales


def _is_ambiguous(scale: str, length: str) -> bool:
    """Return whether a scale is cut so short that it may be a unit or another word."""
    is_brief = len(scale) < _SHORTEST_ABBREVIATED_SCALE
    if length == "long":
        return is_brief and scale.isascii()  # a locale without words of its own gives K and M
    has_case = scale.lower() != scale.upper()
    return is_brief or not has_case


def _unit_names(locale: Locale) -> dict[str, list[str]]:
    names = {key: _names_of_unit(locale, unit, "long") for key, unit in _UNITS.items()}
    for key in _ABBREVIATED_UNITS:
        names[key] += _names_of_unit(locale, _UNITS[key], "short")
    for key, currency in _CURRENCIES.items():
        names[key] = [numbers.get_currency_name(currency, n, locale) for n in _PLURAL_SAMPLES]
    return names


def _names_of_unit(locale: Locale, unit: str, length: Any) -> list[str]:
    """Return each form in which the unit follows a number."""
    names = []
    for sample in _PLURAL_SAMPLES:
        written = units.format_unit(sample, unit, length, locale=locale)
        match = re.fullmatch(r"[\d.,]+\s*(\D+)", written)
        # A locale without names of its own gives symbols, such as `m` for a month.
        is_a_bare_symbol = match and match[1].isascii() and len(match[1]) < 3
        if match and not is_a_bare_symbol:
            names.append(match[1])
    return names


def writes_percent_first(code: str) -> bool:
    return localedata.exists(code) and numbers.format_percent(1, locale=code).startswith("%")


def spelt_numbers(code: str) -> str:
    """Return a table of the numbers below 1,000 in words, or "" if ICU cannot spell them."""
    from icu4py.messageformat import MessageFormat

    def speller(locale: str, rules: str) -> Any:
        return MessageFormat(f"{{n,spellout,%spellout-{rules}}}", locale)

    def sample(locale: str, rules: str) -> tuple[str, ...]:
        format = speller(locale, rules).format
        return tuple(format({"n": number}) for number in (1, 2, 3, 5, 40, 200))

    if sample(code, "numbering") == sample("und", "numbering"):  # it has fallen back on English
        return ""
    distinct = {sample(code, rules): rules for rules in _SPELLING_RULES}.values()
    spellers = [speller(code, rules) for rules in distinct]
    return _table({n: [each.format({"n": n}) for each in spellers] for n in range(1000)})
