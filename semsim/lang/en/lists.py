"""English numbers and negations, as far as they are compared with another language's."""

from semsim.lang.common.numbers import Numerals

NUMERALS = Numerals(
    decimal_marks=".",
    scales={
        1e3: "thousand k",
        1e6: "million mn mln",
        1e9: "billion bn",
        1e12: "trillion",
        12: "dozen",
    },
    loose={
        0.5: "half",
        1: "a an once single",
        2: "both twice double couple pair second",
        12: "dozen",
    },
    months="january/jan february/feb march april/apr may june july august/aug september/sep/sept "
    "october/oct november/nov december/dec",
    weekdays="monday tuesday wednesday thursday friday saturday sunday",
    afternoon="pm p afternoon evening night clock",
    units={
        "m": "metre metres meter meters",
        "km": "kilometre kilometres kilometer kilometers",
        "mile": "mile miles",
        "foot": "foot feet ft",
        "inch": "inch inches",
        "g": "gram grams",
        "kg": "kilo kilos kilogram kilograms",
        "lb": "pound pounds lb lbs",
        "minute": "minute minutes",
        "hour": "hour hours",
        "day": "day days",
        "week": "week weeks",
        "month": "month months",
        "year": "year years",
        "$": "dollar dollars",
    },
)
