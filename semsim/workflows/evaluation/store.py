"""Saved analyses: a table's rows, their scores, and what a reviewer has noted about them."""

import json
import sqlite3
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from functools import partial
from typing import Any
from zipfile import BadZipFile

from semsim.errors import InputError
from semsim.lang import registry
from semsim.networks.readers import LargeReader, SmallReader
from semsim.pipeline.scoring import models
from semsim.pipeline.scoring.models import Model
from semsim.workflows.batch.work import code_digest
from semsim.workflows.evaluation import database
from semsim.workflows.evaluation.audit import Audit, audit_class
from semsim.workflows.evaluation.marks import Marks, Output, ReviewMark, Sample, majority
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
        if f"encoder:{LargeReader.name}" in parts:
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
            _write_rows(db, table.rows())
        return saved

    def add_system(self, table: Table, roles: Roles) -> None:
        """Save the table and the roles that have one more system. Only that is left to score."""
        rows = list(table.rows())  # they may come from this file, which is about to be locked
        with database.opened(self.path) as db:
            db.execute("BEGIN IMMEDIATE")
            about = _about(db)
            (scored,) = db.execute("SELECT count(*) FROM records").fetchone()
            if list(about.plan.systems) != list(roles.systems[:-1]) or scored < about.size:
                raise InputError("Someone has just added another system. Add yours again.")
            _write_rows(db, rows)
            _change_about(db, columns=table.columns)
            _change_plan(db, systems=roles.systems, counterparts=roles.counterparts)
            db.execute("DELETE FROM statistics")
            if not roles.gold:  # with gold, semsim reads the same texts whatever the systems
                db.execute("REPLACE INTO earlier_records SELECT * FROM records")
                db.execute("DELETE FROM records")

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
        earlier = self._earlier_records(done)
        plan = about.plan
        if earlier:
            plan = replace(plan, systems=plan.systems[len(earlier[done].pairs) :])
        for records in score_rows(model, self.table(), plan, IN_BACKGROUND, done):
            if earlier:
                records = [
                    record._replace(pairs=earlier[number].pairs + record.pairs)
                    for number, record in enumerate(records, done)
                ]
            self.add_records(done, records)
            done += len(records)
            yield done
        self.audit()  # stores the statistics, so that it opens at once

    def _earlier_records(self, first: int) -> dict[int, Record]:
        """Return, from the `first` row on, what was scored before a system was added."""
        query = "SELECT number, json FROM earlier_records WHERE number >= ?"
        with database.opened(self.path) as db:
            stored = db.execute(query, [first])
            return {number: Record.from_dict(json.loads(text)) for number, text in stored}

    def add_records(self, first: int, records: Sequence[Record]) -> None:
        stored = [json.dumps(record.to_dict()) for record in records]
        with database.opened(self.path) as db:
            db.executemany("REPLACE INTO records VALUES (?, ?)", enumerate(stored, first))
            db.execute("DELETE FROM earlier_records WHERE number < ?", [first + len(stored)])

    def restart(self, model: Model) -> int:
        """Forget the scores, for scoring anew with another version of the model."""
        with database.opened(self.path) as db:
            db.execute("DELETE FROM records")
            db.execute("DELETE FROM earlier_records")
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
            return Marks(noted, gold, *_verdicts(db))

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

    def judge(self, output: Output, is_right: bool | None, judge: str) -> None:
        """Save a verdict on an output of the random sample, beside those of other judges."""
        with database.opened(self.path) as db:
            db.execute("REPLACE INTO verdicts VALUES (?, ?, ?, 0, ?)", [*output, judge, is_right])

    def undo_judgement(self, output: Output, judge: str) -> None:
        """Forget what one judge said of an output."""
        query = "DELETE FROM verdicts WHERE number = ? AND system = ? AND judge = ?"
        with database.opened(self.path) as db:
            db.execute(query, [*output, judge])

    def revise(self, output: Output, is_right: bool | None, seen: bool | None, judge: str) -> None:
        """Change people's verdict on an output, unless it is no longer the one that was `seen`."""
        with database.opened(self.path) as db:
            db.execute("BEGIN IMMEDIATE")
            sample, revised = _verdicts(db)
            if {**sample, **revised}.get(output, seen) not in (seen, is_right):
                raise InputError(
                    f"Someone else has changed the verdict on row {output[0] + 1}. Theirs stands."
                )
            db.execute("REPLACE INTO verdicts VALUES (?, ?, ?, 1, ?)", [*output, judge, is_right])

    def audit(self) -> Audit:
        """Return the audit with its stored statistics, which may be from before a correction."""
        about = self.about()
        facts = self._statistics("facts", about.plan)
        results = self._statistics("results", about.plan) if facts else {}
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
            _change_plan(db, baseline=baseline)
        self._keep_results(audit)
        return audit

    def with_sampling(self, audit: Audit, is_random: bool | None) -> Audit:
        """Return the audit with whether its judged rows were random, and keep that in the file."""
        with database.opened(self.path) as db:
            db.execute("BEGIN IMMEDIATE")
            _change_plan(db, is_sample_random=is_random)
        return audit.with_sampling(is_random)

    def _statistics(self, part: str, roles: Roles) -> dict[str, Any]:
        """Return a stored part, or nothing if it is damaged or other code made it."""
        query = "SELECT packed FROM statistics WHERE part = ? AND maker = ?"
        with database.opened(self.path) as db:
            entry = db.execute(query, [part, _maker(roles)]).fetchone()
        with suppress(BadZipFile, ValueError, TypeError, LookupError):
            return unpack(entry[0]) if entry else {}
        return {}

    def _keep_results(self, audit: Audit) -> None:
        self._keep("results", audit, ("corrections", *audit.RESULTS))

    def _keep(self, part: str, audit: Audit, names: Sequence[str]) -> None:
        with faults_in_words(self.path):
            packed = pack({name: getattr(audit, name) for name in names})
        with suppress(InputError), database.opened(self.path) as db:  # it opens without them
            entry = [part, _maker(audit.roles), packed]
            db.execute("REPLACE INTO statistics VALUES (?, ?, ?)", entry)


def _maker(roles: Roles) -> str:
    """Return what statistics are valid for. A tab that has missed a new system may store some."""
    return f"{code_digest()} {len(roles.systems)}"


def _about(db: sqlite3.Connection) -> Metadata:
    stored = json.loads(db.execute("SELECT json FROM about").fetchone()[0])
    return Metadata(**stored | {"plan": Roles(**stored["plan"]), "size": int(stored["size"])})


def _change_about(db: sqlite3.Connection, **changes: Any) -> None:
    db.execute("UPDATE about SET json = ?", [json.dumps(asdict(replace(_about(db), **changes)))])


def _change_plan(db: sqlite3.Connection, **changes: Any) -> None:
    _change_about(db, plan=replace(_about(db).plan, **changes))


def _write_rows(db: sqlite3.Connection, rows: Iterable[Row]) -> None:
    stored = (json.dumps(row_to_plain(row), default=cell_of) for row in rows)
    db.executemany("REPLACE INTO rows VALUES (?, ?)", enumerate(stored))


def _verdicts(db: sqlite3.Connection) -> tuple[Sample, Sample]:
    """Return the verdicts on the sample, and the latest change of each that was changed."""
    said: dict[Output, list[bool | None]] = {}
    revised = {}
    query = "SELECT number, system, is_revision, is_right FROM verdicts ORDER BY rowid"
    for row, system, is_revision, stored in db.execute(query):
        is_right = None if stored is None else bool(stored)
        if is_revision:
            revised[row, system] = is_right
        else:
            said.setdefault((row, system), []).append(is_right)
    return {output: revised.get(output, majority(said[output])) for output in said}, revised
