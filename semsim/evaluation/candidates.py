"""The ways to cut the rows that are tried as slices."""

from collections import defaultdict
from collections.abc import Iterable

import numpy as np
import pandas as pd

from semsim.core.difference import KINDS
from semsim.tables import numbers

MOST_GROUPS, _MOST_WORDS = 50, 150

KIND_PHRASES = {
    "negation": "a negation on one side",
    "number": "a changed number",
    "entity": "a changed name",
    "roles": "swapped roles",
    "antonym": "an opposite",
    "replacement": "a replaced word",
    "omission": "an omission",
    "addition": "an addition",
    "quantifier": "a changed quantifier",
    "modality": "a changed duty or certainty",
    "tense": "a changed tense",
    "relation": "a changed relation",
    "specificity": "a more or less specific word",
}

Candidates = dict[str, np.ndarray]
"""Row numbers, under a phrase that follows 'rows with'."""


def index(lists: Iterable[Iterable[str]], most: int | None = None) -> Candidates:
    """The rows in which each item occurs, commonest first."""
    rows = defaultdict(list)
    for row, items in enumerate(lists):
        for item in items:
            rows[item].append(row)
    commonest = sorted(rows, key=lambda item: (-len(rows[item]), item))[:most]
    return {item: np.array(rows[item]) for item in commonest}


def of_pairs(pairs: pd.DataFrame) -> Candidates:
    kinds = index(pairs["kinds"])
    found = {KIND_PHRASES[kind]: kinds[kind] for kind in KINDS if kind in kinds}
    found |= {f"{trait} in A": rows for trait, rows in index(pairs["traits"]).items()}
    found |= _ends("a word overlap", pairs["overlap"].to_numpy())
    found |= _ends("a word count", pairs["length"].to_numpy())
    return found | _words({*a, *b} for a, b in pairs["words"])


def of_references(pairs: pd.DataFrame) -> Candidates:
    """For generated text, only what was given: that a poor output differs is no finding."""
    found = {f"{trait} in the reference": rows for trait, rows in index(pairs["traits"]).items()}
    found |= _ends("a reference length", pairs["length_a"].to_numpy())
    return found | _words(a for a, _ in pairs["words"])


def choices(cells: list[str]) -> list[str] | np.ndarray:
    """A column's numbers if they are many, or else its distinct values."""
    if len(set(cells)) > MOST_GROUPS and numbers.is_numeric(cells[:200]):
        return np.array(list(map(numbers.parse_number, cells)), float)
    return sorted(set(cells))[:1000]


def of_columns(cells: pd.DataFrame, offered: dict[str, list[str] | np.ndarray]) -> Candidates:
    found: Candidates = {}
    for name, values in offered.items():
        if isinstance(values, np.ndarray):
            found |= _ends(name, values)
        elif len(values) <= MOST_GROUPS:
            for value, rows in index([cell] for cell in cells[name]).items():
                found[f"{name} = {value or '(blank)'}"] = rows
    return found


def _words(lists: Iterable[Iterable[str]]) -> Candidates:
    return {f"the word “{word}”": rows for word, rows in index(lists, _MOST_WORDS).items()}


def _ends(name: str, values: np.ndarray) -> Candidates:
    """The lowest and the highest tenth and third."""
    if np.isnan(values).all():
        return {}
    found = {}
    for share in (0.1, 1 / 3):
        low, high = np.nanquantile(values, [share, 1 - share], method="nearest")
        found[f"{name} of at most {round(low, 2):g}"] = np.flatnonzero(values <= low)
        found[f"{name} of at least {round(high, 2):g}"] = np.flatnonzero(values >= high)
    return found
