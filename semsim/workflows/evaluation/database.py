"""The SQLite file of a saved analysis: its tables, its older formats, and its faults in words."""

import json
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from semsim.errors import InputError, SemsimError
from semsim.runtime.databases import sqlite_address
from semsim.workflows.evaluation.marks import EVERY_SYSTEM
from semsim.workflows.tables.roles import SEMSIM

FORMAT = 5

_SINCE_FORMAT_2 = [
    "CREATE TABLE marks (number INTEGER, system TEXT, json TEXT, PRIMARY KEY (number, system))",
    "CREATE TABLE corrections (number INTEGER PRIMARY KEY, json TEXT NOT NULL)",
    "CREATE TABLE statistics (part TEXT PRIMARY KEY, maker TEXT NOT NULL, packed BLOB NOT NULL)",
]
_SINCE_FORMAT_4 = [
    "CREATE TABLE sample (number INTEGER, system TEXT, is_right INTEGER, UNIQUE (number, system))",
]
_SET_FORMAT = f"PRAGMA user_version = {FORMAT}"
SCHEMA = [
    "CREATE TABLE about (json TEXT NOT NULL)",
    "CREATE TABLE rows (number INTEGER PRIMARY KEY, json TEXT NOT NULL)",
    "CREATE TABLE records (number INTEGER PRIMARY KEY, json TEXT NOT NULL)",
    *_SINCE_FORMAT_2,
    *_SINCE_FORMAT_4,
    _SET_FORMAT,
]
UNKNOWN = "There is no analysis with this link. It may have been deleted, or the link cut short."
_DAMAGED = (
    "This analysis's file is damaged ({}). Put {} back from a backup, "
    "or delete the analysis and run it again."
)
_PATIENCE = 30  # seconds to wait for another tab's lock
_SIGNS_OF_DAMAGE = ("SQLITE_CORRUPT", "SQLITE_NOTADB", "SQLITE_ERROR")


@contextmanager
def faults_in_words(path: Path) -> Iterator[None]:
    """Turn a failure to read the file, or to make sense of it, into an `InputError`."""
    try:
        yield
    except SemsimError:
        raise
    except sqlite3.Error as error:
        if not path.exists():
            raise InputError(UNKNOWN) from error
        if getattr(error, "sqlite_errorname", "SQLITE_CORRUPT").startswith(_SIGNS_OF_DAMAGE):
            raise InputError(_DAMAGED.format(str(error)[:80], path.name)) from error
        raise InputError(
            f"Cannot use the saved analysis ({error}). If the disk is full, free some space; "
            "what was saved before is kept."
        ) from error
    except (ValueError, TypeError, LookupError, AttributeError) as error:
        raise InputError(_DAMAGED.format(str(error)[:80], path.name)) from error


@contextmanager
def opened(path: Path) -> Iterator[sqlite3.Connection]:
    """Open the file in today's format. What is written counts only if the block finishes."""
    address = sqlite_address(path.absolute(), "rw")
    with faults_in_words(path), closing(sqlite3.connect(address, _PATIENCE, uri=True)) as db, db:
        if _format(db) > FORMAT:
            raise InputError("A newer semsim saved this analysis. Upgrade to open it.")
        if 0 < _format(db) < FORMAT:
            _migrate(db)
        yield db


def _format(db: sqlite3.Connection) -> int:
    return db.execute("PRAGMA user_version").fetchone()[0]


def _migrate(db: sqlite3.Connection) -> None:
    """Bring an older file up to today's format.

    Only tables change. What the later formats added to the roles, a record or a cell is optional.
    """
    with db:
        db.execute("BEGIN IMMEDIATE")
        if _format(db) == 1:
            _give_marks_a_system(db)
        if _format(db) < 4:  # unless another tab was first
            for statement in _SINCE_FORMAT_4:
                db.execute(statement)
        db.execute(_SET_FORMAT)


def _give_marks_a_system(db: sqlite3.Connection) -> None:
    """Convert format 1's marks: one a row, of tags, note and gold, for no system."""
    plan = json.loads(db.execute("SELECT json FROM about").fetchone()[0])["plan"]
    systems = [*plan["systems"], *plan["neural"]] or [SEMSIM]
    owner = systems[0] if len(systems) == 1 else EVERY_SYSTEM
    marks = db.execute("SELECT number, json FROM marks").fetchall()
    for statement in ("DROP TABLE marks", *_SINCE_FORMAT_2):
        db.execute(statement)
    for row, text in marks:
        tags, note, gold = json.loads(text)
        db.execute("INSERT INTO marks VALUES (?, ?, ?)", [row, owner, json.dumps([tags, note])])
        db.execute("INSERT INTO corrections VALUES (?, ?)", [row, json.dumps(gold)])
