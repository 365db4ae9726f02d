"""The SQLite file of a saved analysis: its tables, and its older formats."""

import json
import sqlite3

from semsim.workflows.evaluation.marks import EVERY_SYSTEM
from semsim.workflows.saved.database import Format, version_of
from semsim.workflows.tables.roles import SEMSIM

_VERSION = 6

_SINCE_FORMAT_2 = [
    "CREATE TABLE marks (number INTEGER, system TEXT, json TEXT, PRIMARY KEY (number, system))",
    "CREATE TABLE corrections (number INTEGER PRIMARY KEY, json TEXT NOT NULL)",
    "CREATE TABLE statistics (part TEXT PRIMARY KEY, maker TEXT NOT NULL, packed BLOB NOT NULL)",
]
_SINCE_FORMAT_4 = [
    "CREATE TABLE sample (number INTEGER, system TEXT, is_right INTEGER, UNIQUE (number, system))",
]
_SINCE_FORMAT_6 = [
    "CREATE TABLE verdicts (number INTEGER, system TEXT, judge TEXT, is_revision INTEGER,"
    " is_right INTEGER, UNIQUE (number, system, judge, is_revision))",
    # The records from before a system was added, until that has been scored too.
    "CREATE TABLE earlier_records (number INTEGER PRIMARY KEY, json TEXT NOT NULL)",
]
_TABLES = [
    "CREATE TABLE about (json TEXT NOT NULL)",
    "CREATE TABLE rows (number INTEGER PRIMARY KEY, json TEXT NOT NULL)",
    "CREATE TABLE records (number INTEGER PRIMARY KEY, json TEXT NOT NULL)",
    *_SINCE_FORMAT_2,
    *_SINCE_FORMAT_6,
]


def _migrate(db: sqlite3.Connection) -> None:
    """Bring an older file up to today's format.

    What the later formats added to the roles, a record or a cell is optional.
    """
    if version_of(db) == 1:
        _give_marks_a_system(db)
    if version_of(db) < 4:  # unless another tab was first
        for statement in _SINCE_FORMAT_4:
            db.execute(statement)
    if version_of(db) < 6:
        _give_verdicts_a_judge(db)
        _forget_the_unticked_box(db)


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


def _give_verdicts_a_judge(db: sqlite3.Connection) -> None:
    """Convert the sample of formats 4 and 5, which has one verdict an output, by nobody."""
    for statement in _SINCE_FORMAT_6:
        db.execute(statement)
    db.execute("INSERT INTO verdicts SELECT number, system, '', 0, is_right FROM sample")
    db.execute("DROP TABLE sample")


def _forget_the_unticked_box(db: sqlite3.Connection) -> None:
    """Up to format 5, the judged rows counted as picked unless a box was ticked. Nobody said so."""
    about = json.loads(db.execute("SELECT json FROM about").fetchone()[0])
    if not about["plan"].get("is_sample_random"):
        about["plan"]["is_sample_random"] = None
        db.execute("UPDATE about SET json = ?", [json.dumps(about)])


FORMAT = Format(_VERSION, _TABLES, _migrate)
opened = FORMAT.opened
