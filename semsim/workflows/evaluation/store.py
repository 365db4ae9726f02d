"""Saved analyses: a table's rows, their scores, and what a reviewer has noted about them."""

import json
import sqlite3
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from functools import partial
from typing import Any
from zipfile import BadZipFile

from semsim.errors import InputError
from semsim.lang import registry
from semsim.networks.cross_encoder import Reader, SmallReader
from semsim.pipeline.scoring import models
from semsim.pipeline.scoring.models import Model
from semsim.workflows.batch.work import code_digest
from semsim.workflows.evaluation import database
from semsim.workflows.evaluation.audit import Audit, audit_class
from semsim.workflows.evaluation.marks import Marks, ReviewMark
from semsim.workflows.evaluation.packing import pack, unpack
from semsim.workflows.evaluation.records import Record, row_from_plain, row_to_plain
from semsim.workflows.evaluation.scoring import score_rows
from semsim.workflows.saved.database import faults_in_words
from semsim.workflows.saved.store import IN_BACKGROUND, SavedWork, Stored
from semsim.workflows.tables import Roles, Row, Table
from semsim.workflows.tables.cells import cell_of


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
class SavedAnalysis(SavedWork):
    """A handle on one analysis's file. Each method opens the file anew."""

    FOLDER = "analyses"
    FORMAT = database.FORMAT

    @classmethod
    def create(cls, table: Table, roles: Roles, model: Model) -> "SavedAnalysis":
        """Save the table's rows under a new id, with nothing scored yet."""
        saved = cls.with_new_id()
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
        with cls.FORMAT.created(saved.path) as db:
            db.execute("INSERT INTO about VALUES (?)", [json.dumps(asdict(about))])
            rows = (json.dumps(row_to_plain(row), default=cell_of) for row in table.rows())
            db.executemany("INSERT INTO rows VALUES (?, ?)", enumerate(rows))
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
        return Stored(self, "rows", about.size, partial(row_from_plain, width=len(about.columns)))

    def size(self) -> int:
        return self.about().size

    def score(self, fast: bool | None = None) -> Iterator[int]:
        about = self.about()
        model = about.load_model(fast)
        done = self.scored()
        if model.signature != about.signature:  # two models' scores must not mix
            done = self.restart(model)
            yield done
        for records in score_rows(model, self.table(), about.plan, IN_BACKGROUND, done):
            self.add_records(done, records)
            done += len(records)
            yield done
        self.audit()  # stores the statistics, so that it opens at once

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
        records: Sequence[Record] = Stored(self, "records", about.size, Record.from_dict)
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
        with faults_in_words(self.path):
            packed = pack({name: getattr(audit, name) for name in names})
        with suppress(InputError), database.opened(self.path) as db:  # it opens without them
            db.execute("REPLACE INTO statistics VALUES (?, ?, ?)", [part, code_digest(), packed])


def _about(db: sqlite3.Connection) -> Metadata:
    stored = json.loads(db.execute("SELECT json FROM about").fetchone()[0])
    return Metadata(**stored | {"plan": Roles(**stored["plan"]), "size": int(stored["size"])})


def _change_about(db: sqlite3.Connection, **changes: Any) -> None:
    db.execute("UPDATE about SET json = ?", [json.dumps(asdict(replace(_about(db), **changes)))])
