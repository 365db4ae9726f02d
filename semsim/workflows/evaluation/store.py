"""Saved analyses: one SQLite file each, named by an id that cannot be guessed.

There is no index of them, so nobody can list another visitor's.
"""

import json
import re
import secrets
import sqlite3
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import closing, suppress
from dataclasses import asdict, dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any, Generic, TypeVar
from zipfile import BadZipFile

from semsim import resources
from semsim.errors import InputError
from semsim.lang import registry
from semsim.networks.cross_encoder import Reader, SmallReader
from semsim.pipeline.scoring import models
from semsim.pipeline.scoring.models import Model
from semsim.runtime.files import replacing
from semsim.workflows.batch.work import code_digest
from semsim.workflows.evaluation import database
from semsim.workflows.evaluation.audit import Audit, audit_class
from semsim.workflows.evaluation.marks import Marks, ReviewMark
from semsim.workflows.evaluation.packing import pack, unpack
from semsim.workflows.evaluation.records import Record, row_from_plain, row_to_plain
from semsim.workflows.tables import Roles, Row, Table
from semsim.workflows.tables.cells import cell_of

T = TypeVar("T")


@dataclass(frozen=True)
class Metadata:
    """What a saved analysis says about its table and its model."""

    name: str
    columns: list[str]
    notes: Sequence[str]
    size: int
    plan: Roles
    """Under the name that saved files give it."""
    model: str
    signature: str
    scale: Sequence[float] | None
    is_cancelled: bool = False
    language: str | None = None
    """As `language=` takes it. The oldest files have none, and are English."""
    derived: int = 0

    @property
    def is_fast(self) -> bool | None:
        """Return whether the small network made it or the large one; None for neither."""
        parts = self.signature.split("|")
        if f"encoder:{SmallReader.name}" in parts:
            return True
        if f"encoder:{Reader.name}" in parts:
            return False
        return None

    def load_model(self, fast: bool | None = None) -> Model:
        """Return the model on the network that made it. `fast` counts only if that is retired."""
        if self.is_fast is not None:
            fast = self.is_fast
        return models.load(self.model, self.language or registry.DEFAULT.code, fast)


@dataclass(frozen=True)
class _Stored(Sequence[T], Generic[T]):
    """One of the file's tables, read only as far as it is asked for."""

    path: Path
    table: str
    size: int
    read: Callable[[Any], T]

    def __len__(self) -> int:
        return self.size

    def __getitem__(self, number: Any) -> Any:
        with database.opened(self.path) as db:
            cursor = db.execute(f"SELECT json FROM {self.table} WHERE number = ?", [int(number)])
            return self.read(json.loads(cursor.fetchone()[0]))

    def __iter__(self) -> Iterator[T]:
        with database.opened(self.path) as db:
            stored = db.execute(f"SELECT json FROM {self.table} ORDER BY number").fetchall()
            if len(stored) != self.size:
                raise LookupError(f"it has {len(stored):,} of its {self.size:,} {self.table}")
            return iter([self.read(json.loads(text)) for (text,) in stored])


@dataclass(frozen=True)
class SavedAnalysis:
    """A handle on one analysis's file. Each method opens the file anew."""

    id: str

    @property
    def path(self) -> Path:
        if not re.fullmatch("[0-9a-f]{32}", self.id):
            raise InputError(database.UNKNOWN)
        return resources.home() / "analyses" / f"{self.id}.sqlite"

    @property
    def exists(self) -> bool:
        with suppress(InputError):
            return self.path.exists()
        return False

    @classmethod
    def create(cls, table: Table, roles: Roles, model: Model) -> "SavedAnalysis":
        """Save the table's rows under a new id, with nothing scored yet."""
        saved = cls(secrets.token_hex(16))
        about = Metadata(
            name=table.name,
            columns=table.columns,
            notes=table.notes,
            size=table.size,
            plan=roles,
            model=model.name,
            signature=model.signature,
            scale=model.scale,
            language=model.detection or registry.written(model.pipeline.languages),
            derived=table.derived,
        )
        try:
            saved.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            with replacing(saved.path) as scratch, closing(sqlite3.connect(scratch)) as db, db:
                db.executescript(";".join(database.SCHEMA))
                db.execute("INSERT INTO about VALUES (?)", [json.dumps(asdict(about))])
                rows = (json.dumps(row_to_plain(row), default=cell_of) for row in table.rows())
                db.executemany("INSERT INTO rows VALUES (?, ?)", enumerate(rows))
        except (OSError, sqlite3.Error) as error:
            raise InputError(
                f"Cannot save the analysis ({error}). Free some disk space."
            ) from error
        return saved

    def about(self) -> Metadata:
        with database.opened(self.path) as db:
            return _about(db)

    def table(self) -> Table:
        about = self.about()
        rows = self._rows(about)
        return Table(
            about.name, about.columns, lambda: iter(rows), tuple(about.notes), derived=about.derived
        )

    def _rows(self, about: Metadata) -> Sequence[Row]:
        return _Stored(
            self.path, "rows", about.size, partial(row_from_plain, width=len(about.columns))
        )

    def scored(self) -> int:
        """Return how many rows have been scored."""
        with database.opened(self.path) as db:
            return db.execute("SELECT coalesce(max(number) + 1, 0) FROM records").fetchone()[0]

    def add_records(self, first: int, records: Sequence[Record]) -> None:
        stored = [json.dumps(record.to_dict()) for record in records]
        with database.opened(self.path) as db:
            db.executemany("REPLACE INTO records VALUES (?, ?)", enumerate(stored, first))

    def restart(self, model: Model) -> int:
        """Forget the scores, for scoring anew with another version of the model."""
        with database.opened(self.path) as db:
            db.execute("DELETE FROM records")
            db.execute("DELETE FROM statistics")
            _change_about(db, signature=model.signature, scale=model.scale)
        return 0

    def set_cancelled(self, is_cancelled: bool) -> None:
        with database.opened(self.path) as db:
            db.execute("BEGIN IMMEDIATE")
            _change_about(db, is_cancelled=is_cancelled)

    def marks(self) -> Marks:
        noted = {}
        gold = {}
        sample = {}
        with database.opened(self.path) as db:
            query = "SELECT number, system, json FROM marks ORDER BY number"
            for row, system, stored in db.execute(query):
                mark = ReviewMark(*json.loads(stored))
                if mark.text:
                    noted[row, system] = mark
            for row, stored in db.execute("SELECT * FROM corrections"):
                typed = json.loads(stored)
                if typed.strip():
                    gold[row] = typed
            for row, system, is_right in db.execute("SELECT number, system, is_right FROM sample"):
                sample[row, system] = None if is_right is None else bool(is_right)
        return Marks(noted, gold, sample)

    def mark(
        self, row: int, system: str, typed: ReviewMark, seen: ReviewMark | None = None
    ) -> None:
        """Save what differs from the mark that was `seen`. Another tab may have changed it."""
        key = [int(row), system]
        with database.opened(self.path) as db:
            db.execute("BEGIN IMMEDIATE")
            query = "SELECT json FROM marks WHERE number = ? AND system = ?"
            entry = db.execute(query, key).fetchone()
            stored = ReviewMark(*json.loads(entry[0])) if entry else ReviewMark()
            merged = json.dumps(stored.edited(seen or ReviewMark(), typed))
            db.execute("REPLACE INTO marks VALUES (?, ?, ?)", [*key, merged])

    def correct(self, row: int, gold: str) -> None:
        with database.opened(self.path) as db:
            db.execute("REPLACE INTO corrections VALUES (?, ?)", [int(row), json.dumps(gold)])

    def judge(self, output: tuple[int, str], is_right: bool | None) -> None:
        """Save a verdict on an `output`: a row and a system from the random sample."""
        with database.opened(self.path) as db:
            db.execute("REPLACE INTO sample VALUES (?, ?, ?)", [*output, is_right])

    def undo_judgement(self) -> None:
        with database.opened(self.path) as db:
            db.execute("DELETE FROM sample WHERE rowid = (SELECT max(rowid) FROM sample)")

    def audit(self) -> Audit:
        """Return the audit with its stored statistics, which may be from before a correction."""
        about = self.about()
        facts = self._statistics("facts")
        results = self._statistics("results") if facts else {}
        rows = self._rows(about)
        records: Sequence[Record] = _Stored(self.path, "records", about.size, Record.from_dict)
        if not facts:  # working them out takes several passes
            rows = list(rows)
            records = list(records)
        corrections = results.pop("corrections") if results else self.marks().gold
        audit = audit_class(about.plan)(
            self.table(), rows, about.plan, records, about.signature, about.scale, corrections
        )
        vars(audit).update(facts | results)  # fills in its cached properties
        if not facts:
            self._keep("facts", audit, audit.FACTS)
        if not results:
            self._keep_results(audit)
        return audit

    def updated(self, audit: Audit, corrections: Mapping[int, str]) -> Audit:
        """Return the audit with these corrections, and store its new statistics."""
        if corrections != audit.corrections:
            audit = audit.corrected(corrections)
            self._keep_results(audit)
        return audit

    def rebased(self, audit: Audit, baseline: str) -> Audit:
        """Return the audit against another baseline, and keep that in the file."""
        audit = audit.rebased(baseline)
        with database.opened(self.path) as db:
            db.execute("DELETE FROM statistics WHERE part = 'results'")
            _change_about(db, plan=audit.roles)
        self._keep_results(audit)
        return audit

    def _statistics(self, part: str) -> dict[str, Any]:
        """Return a stored part, or nothing if it is damaged or other code made it."""
        query = "SELECT packed FROM statistics WHERE part = ? AND maker = ?"
        with database.opened(self.path) as db:
            entry = db.execute(query, [part, code_digest()]).fetchone()
        with suppress(BadZipFile, ValueError, TypeError, LookupError):
            return unpack(entry[0]) if entry else {}
        return {}

    def _keep_results(self, audit: Audit) -> None:
        self._keep("results", audit, ("corrections", *audit.RESULTS))

    def _keep(self, part: str, audit: Audit, names: Sequence[str]) -> None:
        with database.faults_in_words(self.path):
            packed = pack({name: getattr(audit, name) for name in names})
        with suppress(InputError), database.opened(self.path) as db:  # it opens without them
            db.execute("REPLACE INTO statistics VALUES (?, ?, ?)", [part, code_digest(), packed])

    def delete(self) -> None:
        self.path.unlink(missing_ok=True)


def _about(db: sqlite3.Connection) -> Metadata:
    stored = json.loads(db.execute("SELECT json FROM about").fetchone()[0])
    return Metadata(**stored | {"plan": Roles(**stored["plan"]), "size": int(stored["size"])})


def _change_about(db: sqlite3.Connection, **changes: Any) -> None:
    db.execute("UPDATE about SET json = ?", [json.dumps(asdict(replace(_about(db), **changes)))])
