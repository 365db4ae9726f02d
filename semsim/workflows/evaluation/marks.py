"""Users' annotations on the rows of an analysis: tags, notes, corrected gold and verdicts."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

import numpy as np

EVERY_SYSTEM = ""
"""Holds the marks that were made before a mark had a system."""

Output = tuple[int, str]
"""A row and a system."""
Sample = Mapping[Output, bool | None]
"""Whether each output is right; None if people could not tell, or are evenly split."""


class ReviewMark(NamedTuple):
    """A user's tags and note on what one system made of one row."""

    tags: Sequence[str] = ()
    note: str = ""

    @property
    def text(self) -> str:
        return "; ".join(filter(None, [*self.tags, self.note]))

    def edited(self, seen: "ReviewMark", typed: "ReviewMark") -> "ReviewMark":
        """Return this mark after someone who saw `seen` typed `typed`.

        What others have saved since then stays.
        """
        kept = [tag for tag in self.tags if tag in typed.tags or tag not in seen.tags]
        added = [tag for tag in typed.tags if tag not in seen.tags]
        note = typed.note
        if typed.note == seen.note:
            note = self.note
        elif self.note not in (seen.note, typed.note):
            note = " | ".join(filter(None, [self.note, typed.note]))
        return ReviewMark(list(dict.fromkeys(kept + added)), note)


class Marks(NamedTuple):
    """All that users have added to one analysis."""

    noted: Mapping[tuple[int, str], ReviewMark] = {}
    """By row and system."""
    gold: Mapping[int, str] = {}
    """Corrections as typed. They belong to the row, whatever the system."""
    sample: Mapping[Output, bool | None] = {}
    """The verdicts on a random sample, as they stand after any change."""
    revised: Mapping[Output, bool | None] = {}
    """The verdicts that were changed in the list, of the sample or of the file."""

    @property
    def verdicts(self) -> Sample:
        """Return all the verdicts that were given on the page."""
        return {**self.sample, **self.revised}

    def of(self, row: int, system: str) -> ReviewMark:
        return self.noted.get((row, system), ReviewMark())

    def text(self, row: int, system: str) -> str:
        """Return all that there is to show beside a system's row."""
        gold = f"gold corrected to {self.gold[row]}" if row in self.gold else ""
        texts = [self.of(row, owner).text for owner in dict.fromkeys([system, EVERY_SYSTEM])]
        return "; ".join(filter(None, [*texts, gold]))

    def rows(self, system: str, is_wanted: Callable[[ReviewMark], object]) -> np.ndarray:
        """Return the rows that have a wanted mark for this system."""
        owners = (system, EVERY_SYSTEM)
        rows = [
            row for (row, owner), mark in self.noted.items() if owner in owners and is_wanted(mark)
        ]
        return np.array(rows, int)

    @property
    def tags(self) -> list[str]:
        return sorted({tag for mark in self.noted.values() for tag in mark.tags})


def majority(verdicts: Sequence[bool | None]) -> bool | None:
    """Return what most of several judges said of one output, or None if they are evenly split."""
    balance = verdicts.count(True) - verdicts.count(False)
    return balance > 0 if balance else None


def split_tags(typed: str) -> list[str]:
    tags = (tag.strip() for tag in typed.replace(";", ",").split(","))
    return list(dict.fromkeys(filter(None, tags)))
