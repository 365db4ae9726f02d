"""What scoring keeps of each row: its form in a saved analysis, and as columns."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
import pyarrow as pa

from semsim.core.difference import ALTERATIONS, CRITICAL, MAJOR
from semsim.workflows.batch.work import Profile, Scored
from semsim.workflows.tables import Row
from semsim.workflows.tables.cells import as_given, extracted, typed, unusable
from semsim.workflows.tables.table import TextList, Typed, Unusable
from semsim.workflows.tables.writing import for_json

FATES = ("dropped", "added", "substituted")
"""What can become of a word between A and B."""

_KEPT = ("score", "note", "label", "kinds", "is_foreign", "reference", "details", "confidence")
"""The fields of `Scored` that a saved analysis keeps, beside the profile."""
_NO_PROFILE = Profile([np.nan, np.nan], np.nan, [], [], [[], []], [], [], [])

# The columns of `pair_frame`, by their types.
_NUMBERS = ("score", "overlap", "length", "length_a", "reference", "confidence")
_STRINGS = ("note", "label", "explanation", "language")
_FLAGS = ("is_foreign", "trained_on")
_LISTS = ("kinds", "graded", "negated", "traits", "words_a", "words", *FATES)
_COLUMNS = pa.schema(
    dict.fromkeys(_NUMBERS, pa.float64())
    | dict.fromkeys(_STRINGS, pa.string())
    | dict.fromkeys(_FLAGS, pa.bool_())
    | dict.fromkeys(_LISTS, pa.list_(pa.string()))
)


class ScoredPair(NamedTuple):
    """A pair's result, and whether the model was trained on that very pair."""

    result: Scored
    trained_on: bool

    def to_dict(self) -> dict[str, Any]:
        kept = {key: getattr(self.result, key) for key in _KEPT}
        profile = vars(self.result.profile) if self.result.profile else {}
        if self.result.language:
            kept["language"] = self.result.language
        return kept | profile | {"trained_on": self.trained_on}

    @classmethod
    def from_dict(cls, stored: dict[str, Any]) -> "ScoredPair":
        """Return the pair that `to_dict` stored, in any format.

        Format 1 has no `reference` and no `details`, and formats 1 and 2 have no `confidence`.
        Only a pair whose languages were detected has `language`.
        """
        rest = dict(stored)
        kept = {key: rest.pop(key) for key in (*_KEPT, "language") if key in rest}
        trained_on = rest.pop("trained_on")
        return cls(Scored(**kept, profile=Profile(**rest) if rest else None), trained_on)

    @property
    def graded(self) -> list[str]:
        """Return each severity that occurs, alone and with its kinds: "critical number"."""
        grades = {(detail["severity"], detail["kind"]) for detail in self.result.details}
        if not grades:  # format 1 has only the kinds, which then decided the severity
            grades = {
                (CRITICAL if kind in ALTERATIONS else MAJOR, kind) for kind in self.result.kinds
            }
        names = set()
        for severity, kind in grades:
            names |= {severity, f"{severity} {kind}"}
        return sorted(names)

    def frame_row(self) -> dict[str, Any]:
        """Return the pair's values for the columns of `pair_frame`."""
        profile = self.result.profile or _NO_PROFILE
        words_a, words_b = profile.words
        worked_out = {
            "trained_on": self.trained_on,
            "label": self.result.label or "",
            "explanation": "; ".join(detail["text"] for detail in self.result.details),
            "graded": self.graded,
            "length": sum(profile.lengths) / 2,
            "length_a": profile.lengths[0],
            "words_a": words_a,
            "words": list({*words_a, *words_b}),
        }
        return vars(self.result) | vars(profile) | worked_out


class Record(NamedTuple):
    """All that was scored in one row."""

    pairs: list[ScoredPair]
    """One for each compared column."""
    neural: dict[str, float]

    def to_dict(self) -> dict[str, Any]:
        return {"pairs": [entry.to_dict() for entry in self.pairs], "neural": self.neural}

    @classmethod
    def from_dict(cls, stored: dict[str, Any]) -> "Record":
        return cls(list(map(ScoredPair.from_dict, stored["pairs"])), stored["neural"])


def row_to_plain(row: Row) -> list[Any]:
    """Return the row as values that JSON can hold, with each cell's type."""

    def plain(cell: str) -> object:
        if isinstance(cell, Typed):
            what = {"what": cell.what} if isinstance(cell, Unusable) else {}
            return {"text": cell, "value": for_json(cell)} | what
        content = cell.texts if isinstance(cell, TextList) else cell
        if as_given(cell) is cell:
            return content
        return {"text": content, "original": plain(as_given(cell))}

    return [list(map(plain, row.cells)), row.fault]


def row_from_plain(stored: list[Any], width: int) -> Row:
    """Return the row that `row_to_plain` stored, in any format.

    Before format 4, a cell has no `value` and no `original`.
    """

    def cell(plain: Any) -> str:
        if not isinstance(plain, dict):
            return TextList.of(plain) if isinstance(plain, list) else plain
        text = plain["text"]
        value = plain.get("value", text)
        if "original" in plain:
            return extracted(text, cell(plain["original"]))
        return unusable(text, plain["what"], value) if "what" in plain else typed(text, value)

    cells, fault = stored
    if len(cells) != width:
        raise ValueError(f"a row has {len(cells)} of its {width} cells")
    return Row(list(map(cell, cells)), fault)


def pair_frame(records: Sequence[Record], pair: int) -> pd.DataFrame:
    """Return a frame with a line for each record's result in one compared column."""
    cells = [record.pairs[pair].frame_row() for record in records]
    return as_frame(pa.Table.from_pylist(cells, _COLUMNS))


def as_frame(table: pa.Table) -> pd.DataFrame:
    """Return a frame whose texts and lists stay Arrow's, with no Python object for each cell."""

    def kept(kind: pa.DataType) -> pd.ArrowDtype | None:
        return None if pa.types.is_primitive(kind) else pd.ArrowDtype(kind)

    return table.to_pandas(types_mapper=kept, ignore_metadata=True)
