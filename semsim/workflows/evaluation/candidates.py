"""The ways to cut the rows that are tried as slices."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
import pyarrow as pa

from semsim.core.difference import KINDS
from semsim.workflows.tables import numbers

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
    "verbatim": "a changed address, tag or code",
    "repetition": "repeated words",
    "untranslated": "untranslated text",
    "citation": "a wrong citation",
}

Candidates = dict[str, np.ndarray]
"""Row numbers, under a phrase that follows 'rows with'."""


def index(lists: pd.Series, most: int | None = None) -> Candidates:
    """The rows in which each item occurs, commonest first."""
    array = _array(lists)
    return _rows_by_item(array.flatten(), array.value_parent_indices().to_numpy(), most)


def groups(cells: pd.Series) -> Candidates:
    """The rows that hold each value, commonest first."""
    return _rows_by_item(_array(cells), np.arange(len(cells)))


def _array(column: pd.Series) -> pa.Array:
    return pa.table([column], ["column"])["column"].combine_chunks()


def _rows_by_item(items: pa.Array, rows: np.ndarray, most: int | None = None) -> Candidates:
    encoded = items.dictionary_encode()
    names, codes = encoded.dictionary.to_pylist(), encoded.indices.to_numpy()
    sizes = np.bincount(codes, minlength=len(names))
    ordered, ends = rows[np.argsort(codes, kind="stable")], sizes.cumsum()
    commonest = sorted(range(len(names)), key=lambda code: (-sizes[code], names[code]))[:most]
    return {names[code]: ordered[ends[code] - sizes[code] : ends[code]] for code in commonest}


def of_pairs(pairs: pd.DataFrame) -> Candidates:
    kinds = index(pairs["kinds"])
    found = {KIND_PHRASES[kind]: kinds[kind] for kind in KINDS if kind in kinds}
    found |= {f"{trait} in A": rows for trait, rows in index(pairs["traits"]).items()}
    found |= _ends("a word overlap", pairs["overlap"].to_numpy())
    found |= _ends("a word count", pairs["length"].to_numpy())
    return found | _words(pairs["words"])


def of_references(frames: Sequence[pd.DataFrame]) -> Candidates:
    """For generated text, only what was given: that a poor output differs is no finding."""
    pairs = min(frames, key=lambda frame: frame["score"].isna().sum())  # unscored rows have none
    found = {f"{trait} in the reference": rows for trait, rows in index(pairs["traits"]).items()}
    found |= _ends("a reference length", pairs["length_a"].to_numpy())
    return found | _words(pairs["words_a"])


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
            for value, rows in groups(cells[name]).items():
                found[f"{name} = {value or '(blank)'}"] = rows
    return found


def _words(lists: pd.Series) -> Candidates:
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
