"""Users' annotations on the rows of an analysis: tags, notes and corrected gold."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

import numpy as np

EVERY_SYSTEM = ""
"""Holds the marks that were made before a mark had a system."""


class ReviewMark(NamedTuple):
    """On what one system made of one row."""

    tags: Sequence[str] = ()
    note: str = ""

    @property
    def text(self) -> str:
        return "; ".join(filter(None, [*self.tags, self.note]))

    def edited(self, seen: "ReviewMark", typed: "ReviewMark") -> "ReviewMark":
        """After someone who saw `seen` typed `typed`. What others have saved since then stays."""
        kept = [tag for tag in self.tags if tag in typed.tags or tag not in seen.tags]
        added = [tag for tag in typed.tags if tag not in seen.tags]
        note = typed.note
        if typed.note == seen.note:
            note = self.note
        elif self.note not in (seen.note, typed.note):
            note = " | ".join(filter(None, [self.note, typed.note]))
        return ReviewMark(list(dict.fromkeys(kept + added)), note)


class Marks(NamedTuple):
    noted: Mapping[tuple[int, str], ReviewMark] = {}
    """By row and system."""
    gold: Mapping[int, str] = {}
    """Corrections as typed. They belong to the row, whatever the system."""
    sample: Mapping[tuple[int, str], bool | None] = {}
    """The verdicts on a random sample, by row and system."""

    def of(self, row: int, system: str) -> ReviewMark:
        return self.noted.get((row, system), ReviewMark())

    def text(self, row: int, system: str) -> str:
        """All that there is to show beside a system's row."""
        gold = f"gold corrected to {self.gold[row]}" if row in self.gold else ""
        texts = [self.of(row, owner).text for owner in dict.fromkeys([system, EVERY_SYSTEM])]
        return "; ".join(filter(None, [*texts, gold]))

    def rows(self, system: str, is_wanted: Callable[[ReviewMark], object]) -> np.ndarray:
        own = {key: mark for key, mark in self.noted.items() if key[1] in (system, EVERY_SYSTEM)}
        return np.array([row for (row, _), mark in own.items() if is_wanted(mark)], int)

    @property
    def tags(self) -> list[str]:
        return sorted({tag for mark in self.noted.values() for tag in mark.tags})


def split_tags(typed: str) -> list[str]:
    tags = (tag.strip() for tag in typed.replace(";", ",").split(","))
    return list(dict.fromkeys(filter(None, tags)))
