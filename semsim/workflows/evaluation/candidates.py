"""The ways to cut the rows that are tried as slices."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
import pyarrow as pa

from semsim.core.difference import KINDS
from semsim.workflows.tables import numbers

MOST_GROUPS = 50  # a column with more values is not cut by each of them
_MOST_WORDS = 150  # the commonest words, each of which is tried
_MOST_CHOICES = 1000  # the values of a column that a filter offers

NO_ROWS = np.zeros(0, int)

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
    "verbatim": "a changed address, tag or code",
    "repetition": "repeated words",
    "untranslated": "untranslated text",
    "citation": "a wrong citation",
}

Candidates = dict[str, np.ndarray]
"""Row numbers, under a phrase that follows 'rows with'."""


def index(lists: pd.Series, most: int | None = None) -> Candidates:
    """Return the rows whose list holds each string, for the `most` commonest and in that order."""
    array = _array(lists)
    return _rows_by_item(array.flatten(), array.value_parent_indices().to_numpy(), most)


def groups(cells: pd.Series) -> Candidates:
    """Return the rows that hold each value, the commonest first."""
    return _rows_by_item(_array(cells), np.arange(len(cells)))


def _array(column: pd.Series) -> pa.Array:
    return pa.table([column], ["column"])["column"].combine_chunks()


def _rows_by_item(items: pa.Array, rows: np.ndarray, most: int | None = None) -> Candidates:
    encoded = items.dictionary_encode()
    names = encoded.dictionary.to_pylist()
    codes = encoded.indices.to_numpy()
    sizes = np.bincount(codes, minlength=len(names))
    ordered = rows[np.argsort(codes, kind="stable")]
    ends = sizes.cumsum()
    commonest = sorted(range(len(names)), key=lambda code: (-sizes[code], names[code]))[:most]
    return {names[code]: ordered[ends[code] - sizes[code] : ends[code]] for code in commonest}


def of_pairs(pairs: pd.DataFrame) -> Candidates:
    """Return the cuts by the kinds of difference and by the traits and words of the texts."""
    kinds = index(pairs["kinds"])
    cuts = {KIND_PHRASES[kind]: kinds[kind] for kind in KINDS if kind in kinds}
    cuts |= {f"{trait} in A": rows for trait, rows in index(pairs["traits"]).items()}
    cuts |= _ends("a word overlap", pairs["overlap"].to_numpy())
    cuts |= _ends("a word count", pairs["length"].to_numpy())
    return cuts | _words(pairs["words"])


def of_references(frames: Sequence[pd.DataFrame]) -> Candidates:
    """Return the cuts by the references alone: that a poor output differs is no finding."""
    pairs = min(frames, key=lambda frame: frame["score"].isna().sum())  # unscored rows have none
    cuts = {f"{trait} in the reference": rows for trait, rows in index(pairs["traits"]).items()}
    cuts |= _ends("a reference length", pairs["length_a"].to_numpy())
    return cuts | _words(pairs["words_a"])


def choices(cells: list[str]) -> list[str] | np.ndarray:
    """Return a column's numbers if they are many, or else its distinct values."""
    if len(set(cells)) > MOST_GROUPS and numbers.is_numeric(cells[:200]):
        return np.array(list(map(numbers.parse_number, cells)), float)
    return sorted(set(cells))[:_MOST_CHOICES]


def of_columns(cells: pd.DataFrame, offered: dict[str, list[str] | np.ndarray]) -> Candidates:
    """Return the cuts by the user's own columns, whose `choices` are `offered`."""
    cuts: Candidates = {}
    for name, values in offered.items():
        if isinstance(values, np.ndarray):
            cuts |= _ends(name, values)
        elif len(values) <= MOST_GROUPS:
            for value, rows in groups(cells[name]).items():
                cuts[f"{name} = {value or '(blank)'}"] = rows
    return cuts


def _words(lists: pd.Series) -> Candidates:
    return {f"the word “{word}”": rows for word, rows in index(lists, _MOST_WORDS).items()}


def _ends(name: str, values: np.ndarray) -> Candidates:
    """Return the rows in the lowest and in the highest tenth and third of the values."""
    if np.isnan(values).all():
        return {}
    cuts = {}
    for share in (0.1, 1 / 3):
        low, high = np.nanquantile(values, [share, 1 - share], method="nearest")
        cuts[f"{name} of at most {round(low, 2):g}"] = np.flatnonzero(values <= low)
        cuts[f"{name} of at least {round(high, 2):g}"] = np.flatnonzero(values >= high)
    return cuts
