"""Saved analyses: one SQLite file each, named by an id that cannot be guessed.

There is no index of them, so nobody can list another visitor's.
"""

import json
import re
import secrets
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any

from semsim import resources
from semsim.errors import InputError
from semsim.evaluation.audit import Audit, audit_class
from semsim.evaluation.plan import Plan
from semsim.evaluation.records import Record
from semsim.evaluation.rows import Mark
from semsim.models import Model
from semsim.runtime.databases import sqlite_address
from semsim.runtime.files import replacing
from semsim.tables import Row, Table

FORMAT = 1

_SCHEMA = f"""
    PRAGMA user_version = {FORMAT};
    CREATE TABLE about (json TEXT NOT NULL);
    CREATE TABLE rows (number INTEGER PRIMARY KEY, json TEXT NOT NULL);
    CREATE TABLE records (number INTEGER PRIMARY KEY, json TEXT NOT NULL);
    CREATE TABLE marks (number INTEGER PRIMARY KEY, json TEXT NOT NULL);
"""
_UNKNOWN = "There is no analysis with this link. It may have been deleted, or the link cut short."


@dataclass(frozen=True)
class About:
    name: str
    columns: list[str]
    notes: Sequence[str]
    size: int
    plan: Plan
    model: str
    signature: str
    scale: Sequence[float] | None


@dataclass(frozen=True)
class SavedAnalysis:
    id: str

    @property
    def path(self) -> Path:
        if not re.fullmatch("[0-9a-f]{32}", self.id):
            raise InputError(_UNKNOWN)
        return resources.home() / "analyses" / f"{self.id}.sqlite"

    @classmethod
    def create(cls, table: Table, plan: Plan, model: Model) -> "SavedAnalysis":
        saved = cls(secrets.token_hex(16))
        of_table = (table.name, table.columns, table.notes, table.size)
        about = About(*of_table, plan, model.name, model.signature, model.scale)
        try:
            saved.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            with replacing(saved.path) as scratch, closing(sqlite3.connect(scratch)) as db, db:
                db.executescript(_SCHEMA)
                db.execute("INSERT INTO about VALUES (?)", [json.dumps(asdict(about))])
                rows = map(json.dumps, table.rows())
                db.executemany("INSERT INTO rows VALUES (?, ?)", enumerate(rows))
        except (OSError, sqlite3.Error) as error:
            raise InputError(
                f"Cannot save the analysis ({error}). Free some disk space."
            ) from error
        return saved

    @contextmanager
    def _open(self) -> Iterator[sqlite3.Connection]:
        if not self.path.exists():
            raise InputError(_UNKNOWN)
        try:
            with closing(sqlite3.connect(sqlite_address(self.path, "rw"), 30, uri=True)) as db, db:
                if db.execute("PRAGMA user_version").fetchone()[0] > FORMAT:
                    raise InputError("A newer semsim saved this analysis. Upgrade to open it.")
                yield db
        except sqlite3.Error as error:
            raise InputError(
                f"Cannot use the saved analysis ({error}). If the disk is full, free some space; "
                "what was saved before is kept."
            ) from error

    def _all(self, table: str) -> dict[int, Any]:
        with self._open() as db:
            found = db.execute(f"SELECT rowid, json FROM {table} ORDER BY rowid")
            return {number: json.loads(text) for number, text in found}

    def about(self) -> About:
        (stored,) = self._all("about").values()
        return About(**stored | {"plan": Plan(**stored["plan"])})

    def table(self) -> Table:
        about, rows = self.about(), [Row(*row) for row in self._all("rows").values()]
        return Table(about.name, about.columns, lambda: iter(rows), tuple(about.notes))

    def scored(self) -> int:
        with self._open() as db:
            return db.execute("SELECT coalesce(max(number) + 1, 0) FROM records").fetchone()[0]

    def add_records(self, first: int, records: Sequence[Record]) -> None:
        stored = [json.dumps(record.to_dict()) for record in records]
        with self._open() as db:
            db.executemany("REPLACE INTO records VALUES (?, ?)", enumerate(stored, first))

    def restart(self, model: Model) -> int:
        """Forget the scores, for scoring anew with another version of the model."""
        about = replace(self.about(), signature=model.signature, scale=model.scale)
        with self._open() as db:
            db.execute("DELETE FROM records")
            db.execute("UPDATE about SET json = ?", [json.dumps(asdict(about))])
        return 0

    def marks(self) -> dict[int, Mark]:
        return {row: Mark(*mark) for row, mark in self._all("marks").items() if any(mark)}

    def mark(self, row: int, mark: Mark) -> None:
        with self._open() as db:
            db.execute("REPLACE INTO marks VALUES (?, ?)", [int(row), json.dumps(mark)])

    def audit(self) -> Audit:
        about, records = self.about(), list(map(Record.from_dict, self._all("records").values()))
        corrections = {row: mark.gold for row, mark in self.marks().items() if mark.gold}
        make = audit_class(about.plan)
        return make(self.table(), about.plan, records, about.signature, about.scale, corrections)

    def delete(self) -> None:
        self.path.unlink(missing_ok=True)
