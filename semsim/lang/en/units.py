"""Units of measurement, with their sizes in a base unit of each dimension."""

from typing import NamedTuple


class Unit(NamedTuple):
    dimension: str
    size: float


_DAY = 86_400
_SIZES: dict[str, dict[str, float]] = {
    "share": {"% percent pct": 1},
    "length": {
        "mm millimetre millimeter": 1e-3,
        "cm centimetre centimeter": 1e-2,
        "m metre meter": 1,
        "km kilometre kilometer": 1e3,
        "inch inches": 0.0254,
        "ft foot feet": 0.3048,
        "yd yard": 0.9144,
        "mi mile": 1609.344,
    },
    "mass": {
        "mcg µg microgram": 1e-6,
        "mg milligram": 1e-3,
        "g gram gramme": 1,
        "kg kilo kilogram": 1e3,
        "ton tonne": 1e6,
        "oz ounce": 28.35,
        "lb pound": 453.6,
    },
    "volume": {
        "ml millilitre milliliter": 1e-3,
        "cl": 1e-2,
        "l litre liter": 1,
        "tsp teaspoon": 0.005,
        "tbsp tablespoon": 0.015,
        "cup": 0.24,
        "pint": 0.5,
        "gallon": 3.785,
    },
    "time": {
        "ms millisecond": 1e-3,
        "sec second": 1,
        "min minute": 60,
        "h hr hour": 3600,
        "day": _DAY,
        "week": 7 * _DAY,
        "fortnight": 14 * _DAY,
        "month": 30.4375 * _DAY,
        "yr year": 365.25 * _DAY,
        "decade": 3652.5 * _DAY,
        "century centuries": 36525 * _DAY,
    },
    "speed": {"km/h kph": 1, "mph": 1.609},
    "data": {
        "byte": 1,
        "kb kilobyte": 1e3,
        "mb megabyte": 1e6,
        "gb gigabyte": 1e9,
        "tb terabyte": 1e12,
    },
    "power": {"watt": 1, "kw kilowatt": 1e3, "mw megawatt": 1e6, "gw gigawatt": 1e9},
    "celsius": {"°c celsius centigrade": 1},
    "fahrenheit": {"°f fahrenheit": 1},
    "clock": {"o'clock": 1},
    "$": {"$ usd dollar buck": 1, "cent": 0.01},
    "€": {"€ eur euro": 1},
    "£": {"£ gbp quid": 1, "pence": 0.01},
    "¥": {"¥": 1},
    "yen": {"yen jpy": 1},
    "yuan": {"yuan renminbi rmb cny": 1},
    "₹": {"₹ rupee": 1},
}

UNITS = {
    name + ending: Unit(dimension, size)
    for ending in ("s", "")  # the singular last, so that ms is not the plural of m
    for dimension, sizes in _SIZES.items()
    for names, size in sizes.items()
    for name in names.split()
}
UNITS["per cent"] = UNITS["%"]
