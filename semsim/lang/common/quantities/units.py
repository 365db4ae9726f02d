"""Units of measurement by their symbols, with their sizes in a base unit of each dimension."""

from semsim.core.quantity import CLOCK, CURRENCIES, DAY, PERCENT, Unit

_DAY = DAY.size
_YEAR = 365.25 * _DAY
"""The Julian year, in seconds."""

_SIZES: dict[str, dict[str, float]] = {
    "length": {
        "nm": 1e-9,
        "mm": 1e-3,
        "cm": 1e-2,
        "m": 1,
        "km": 1e3,
        "inch": 0.0254,
        "ft": 0.3048,
        "yd": 0.9144,
        "mile": 1609.344,
    },
    "area": {"m²": 1, "hectare": 1e4, "km²": 1e6, "ft²": 0.0929, "acre": 4047, "mile²": 2.59e6},
    "mass": {"mcg": 1e-6, "mg": 1e-3, "g": 1, "kg": 1e3, "ton": 1e6, "oz": 28.35, "lb": 453.6},
    "volume": {
        "ml": 1e-3,
        "cl": 1e-2,
        "dl": 0.1,
        "l": 1,
        "tsp": 0.005,
        "tbsp": 0.015,
        "cup": 0.24,
        "pint": 0.5,
        "gallon": 3.785,
    },
    "time": {
        "ms": 1e-3,
        "sec": 1,
        "min": 60,
        "quarter-hour": 900,
        "h": 3600,
        "day": _DAY,
        "week": 7 * _DAY,
        "fortnight": 14 * _DAY,
        "month": _YEAR / 12,
        "year": _YEAR,
        "decade": 10 * _YEAR,
        "century": 100 * _YEAR,
    },
    "speed": {"km/h": 1, "mph": 1.609},
    "data": {"byte": 1, "kb": 1e3, "mb": 1e6, "gb": 1e9, "tb": 1e12},
    "power": {"watt": 1, "kw": 1e3, "mw": 1e6, "gw": 1e9},
    "energy": {"kwh": 1, "mwh": 1e3, "gwh": 1e6},
    "temperature": {"°c": 1},
    "frequency": {"times": 1},
    "£": {"pence": 0.01},
}
"""By dimension, the size of each unit in the one whose size is 1."""

UNITS = {
    symbol: Unit(dimension, size)
    for dimension, sizes in _SIZES.items()
    for symbol, size in sizes.items()
}
"""Every unit by its key. A language's `Numerals.units` gives its words for these keys."""
UNITS |= {currency: Unit(currency) for currency in CURRENCIES}
UNITS |= {"%": PERCENT, "°f": Unit("temperature", 5 / 9, zero=32)}
# These names have a second meaning.
UNITS |= {
    "pound": UNITS["lb"]._replace(homonym=UNITS["£"]),
    "¥": UNITS["yen"]._replace(homonym=UNITS["yuan"]),
    "°": UNITS["°c"]._replace(homonym=UNITS["°f"]),
    "cent": Unit("$", 0.01, homonym=Unit("€", 0.01)),
}

_PREFIXES = {"m": 1e-3, "k": 1e3, "M": 1e6, "G": 1e9}
_TAKING_PREFIXES = {
    "W": UNITS["watt"],
    "Wh": Unit("energy", 1e-3),
    "J": Unit("energy", 1 / 3.6e6),
    "V": Unit("voltage"),
    "A": Unit("current"),
    "Ah": Unit("charge"),
    "Ω": Unit("resistance"),
    "Hz": Unit("cycles"),
    "Pa": Unit("pressure"),
    "N": Unit("force"),
    "Sv": Unit("dose"),
    "bps": Unit("data rate"),
    "Bps": Unit("data rate", 8),
}
CASED_SYMBOLS = {
    prefix + symbol: unit._replace(size=factor * unit.size)
    for symbol, unit in _TAKING_PREFIXES.items()
    for prefix, factor in _PREFIXES.items()
}
"""The symbols whose case tells their size: mW is not MW, and Mb is not MB."""
CASED_SYMBOLS |= {symbol: _TAKING_PREFIXES[symbol] for symbol in ("W", "Wh", "V", "Hz", "Pa", "Ω")}
# With a lower-case b, these are bits.
CASED_SYMBOLS |= {
    f"{prefix}b": Unit("data", UNITS[f"{prefix.lower()}b"].size / 8) for prefix in "MGT"
}
CASED_SYMBOLS |= {"Mg": UNITS["ton"], "Mm": Unit("length", 1e6), "mM": Unit("molarity", 1e-3)}
UNITS |= CASED_SYMBOLS

HOUR_OR_CLOCK = UNITS["h"]._replace(homonym=CLOCK)
"""The unit of a word that may give a duration or a time of day, as the French `heures` does."""

CURRENCY_SIGNS = (
    "$: $ us$ usd; €: € eur; £: £ gbp; ¥: ¥; ₹: ₹ inr; yen: jpy; yuan: cny rmb; chf: chf; "
    "brl: r$ brl"
)
"""What may stand before an amount as well as after it."""

_KEYS_AS_SYMBOLS = (
    "% ° °c °f nm mm cm m km m² km² mcg mg g kg oz lb ml cl dl l ms sec min h km/h mph "
    "kb mb gb tb kw mw gw kwh mwh gwh yen yuan"
)
"""The keys of `UNITS` that texts write just so."""
_INTERNATIONAL_NAMES = (
    "mcg: µg μg; m²: m2; km²: km2; °c: ºc ℃ celsius; °f: ºf ℉ fahrenheit; €: euro|s; "
    "byte: byte|s; kb: kilobyte|s; mb: megabyte|s; gb: gigabyte|s; tb: terabyte|s; "
    "watt: watt|s; kw: kilowatt|s; mw: megawatt|s; gw: gigawatt|s"
)
SYMBOLS = "; ".join(
    [*(f"{key}: {key}" for key in _KEYS_AS_SYMBOLS.split()), _INTERNATIONAL_NAMES, CURRENCY_SIGNS]
)
"""The names that all languages share, as a table like those of `Numerals`."""
