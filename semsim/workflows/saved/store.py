"""Saved work: one SQLite file each, named by an id that cannot be guessed.

There is no index of them, so nobody can list another visitor's.
"""

import json
import re
import secrets
import sqlite3
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, ClassVar, Generic, TypeVar

from semsim import resources
from semsim.errors import InputError
from semsim.workflows import batch
from semsim.workflows.saved import database

T = TypeVar("T")
Saved = TypeVar("Saved", bound="SavedWork")

# No cache: deleting saved work must leave nothing of it.
IN_BACKGROUND = batch.Execution(caches=(), is_polite=True)


@dataclass(frozen=True)
class SavedWork(ABC):
    """A handle on one file, whose table `records` gets a line for each row that is scored."""

    FOLDER: ClassVar[str]
    """Where the files of this kind lie, under semsim's home."""
    FORMAT: ClassVar[database.Format]

    id: str

    @classmethod
    def with_new_id(cls: type[Saved]) -> Saved:
        return cls(secrets.token_hex(16))

    @property
    def path(self) -> Path:
        if not re.fullmatch("[0-9a-f]{32}", self.id):
            raise InputError(database.UNKNOWN)
        return resources.home() / self.FOLDER / f"{self.id}.sqlite"

    @property
    def exists(self) -> bool:
        with suppress(InputError):
            return self.path.exists()
        return False

    def opened(self) -> AbstractContextManager[sqlite3.Connection]:
        return self.FORMAT.opened(self.path)

    def scored(self) -> int:
        """Return how many rows have been scored."""
        with self.opened() as db:
            return db.execute("SELECT coalesce(max(number) + 1, 0) FROM records").fetchone()[0]

    def delete(self) -> None:
        self.path.unlink(missing_ok=True)

    @abstractmethod
    def size(self) -> int:
        """Return how many rows there are."""

    @abstractmethod
    def score(self, fast: bool | None = None) -> Iterator[int]:
        """Score the rows that are left. Save each chunk, and yield how many rows are then done.

        `fast` chooses the successor, if the network that began the work is retired.
        """

    @abstractmethod
    def set_cancelled(self, is_cancelled: bool) -> None:
        """Note whether a server that starts anew should leave the scoring alone."""


@dataclass(frozen=True)
class Stored(Sequence[T], Generic[T]):
    """One of the file's tables, read only as far as it is asked for."""

    saved: SavedWork
    table: str
    size: int
    read: Callable[[Any], T]

    def __len__(self) -> int:
        return self.size

    def __getitem__(self, number: Any) -> Any:
        with self.saved.opened() as db:
            cursor = db.execute(f"SELECT json FROM {self.table} WHERE number = ?", [int(number)])
            return self.read(json.loads(cursor.fetchone()[0]))

    def __iter__(self) -> Iterator[T]:
        with self.saved.opened() as db:
            stored = db.execute(f"SELECT json FROM {self.table} ORDER BY number").fetchall()
            if len(stored) != self.size:
                raise LookupError(f"it has {len(stored):,} of its {self.size:,} {self.table}")
            return iter([self.read(json.loads(text)) for (text,) in stored])
