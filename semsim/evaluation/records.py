"""What scoring keeps of each row, and its form in a saved analysis."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from semsim.batch.work import Profile, Scored

_KEPT = ("score", "note", "label", "kinds", "is_foreign")


class Entry(NamedTuple):
    result: Scored
    trained_on: bool

    def to_dict(self) -> dict[str, Any]:
        kept = {key: getattr(self.result, key) for key in _KEPT}
        profile = vars(self.result.profile) if self.result.profile else {}
        return kept | profile | {"trained_on": self.trained_on}

    @classmethod
    def from_dict(cls, stored: dict[str, Any]) -> "Entry":
        rest = dict(stored)
        kept, trained_on = {key: rest.pop(key) for key in _KEPT}, rest.pop("trained_on")
        return cls(Scored(**kept, profile=Profile(**rest) if rest else None), trained_on)


class Record(NamedTuple):
    pairs: list[Entry]
    """One for each compared column."""
    neural: dict[str, float]

    def to_dict(self) -> dict[str, Any]:
        return {"pairs": [entry.to_dict() for entry in self.pairs], "neural": self.neural}

    @classmethod
    def from_dict(cls, stored: dict[str, Any]) -> "Record":
        return cls(list(map(Entry.from_dict, stored["pairs"])), stored["neural"])


def pair_frame(records: Sequence[Record], pair: int) -> pd.DataFrame:
    blank = vars(Profile([np.nan, np.nan], np.nan, [], [], [[], []], [], [], []))
    frame = pd.DataFrame([blank | record.pairs[pair].to_dict() for record in records], dtype=object)
    a, b = np.array(frame.pop("lengths").tolist(), float).T
    return frame.astype({"score": float, "overlap": float}).assign(length=(a + b) / 2, length_a=a)
