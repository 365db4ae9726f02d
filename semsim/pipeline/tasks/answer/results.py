"""Reads an answer that is one number, also where it is written in LaTeX."""

import re
from typing import NamedTuple

from semsim.core.parts import Language
from semsim.core.quantity import Quantity

_FRACTION = re.compile(r"\\[dt]?frac\{(-?\d+)\}\{(\d+)\}")
_THOUSANDS_SEPARATOR = re.compile(r"(?<=\d)(?:\{,\}|\\,|,\\!)(?=\d{3})")
_UNIT = re.compile(r"\\(?:text|mathrm)\{([^{}]*)\}|\\([$%])")
_ORNAMENTS = re.compile(r"\*\*|`|\$(?![\d.])|\\[()\[\]]")


class LoneNumber(NamedTuple):
    quantity: Quantity
    written: str

    def counts_otherwise_than(self, other: "LoneNumber") -> bool:
        """Return whether both name what they count, and in different words."""
        counted, other_counted = self.quantity.counted, other.quantity.counted
        if counted is None or other_counted is None:
            return False
        return counted.lemma.casefold() != other_counted.lemma.casefold()


def lone_number(answer: str, language: Language) -> LoneNumber | None:
    """Return the quantity that is all that the answer says, but for what it counts."""
    plain = _FRACTION.sub(r"\1/\2", answer)
    plain = _THOUSANDS_SEPARATOR.sub("", plain)
    plain = _UNIT.sub(lambda match: match[1] or match[2] or "", plain)
    plain = _ORNAMENTS.sub("", plain).strip(" \t\n:").rstrip(".!")
    if not re.search(r"\d", plain):
        return None
    (text,) = language.parse([plain])
    quantities = language.quantities(text)
    if len(quantities) != 1:
        return None
    (quantity,) = quantities
    is_all = set(text.tokens) <= {*quantity.words, quantity.counted}
    is_all = is_all and text.tokens[0] in quantity.words  # and not as in "Error 500"
    is_a_number = quantity.values and not (quantity.is_loose or quantity.is_in_code)
    return LoneNumber(quantity, plain) if is_all and is_a_number else None
