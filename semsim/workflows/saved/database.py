"""Opens and creates the SQLite file of saved work, and puts its faults into words."""

import sqlite3
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

from semsim.errors import InputError, SemsimError
from semsim.runtime.databases import sqlite_address
from semsim.runtime.files import replacing

UNKNOWN = "There is no analysis with this link. It may have been deleted, or the link cut short."
_DAMAGED = (
    "This analysis's file is damaged ({}). Put {} back from a backup, "
    "or delete the analysis and run it again."
)
_PATIENCE = 30  # seconds to wait for another tab's lock
_SIGNS_OF_DAMAGE = ("SQLITE_CORRUPT", "SQLITE_NOTADB", "SQLITE_ERROR")


@dataclass(frozen=True)
class Format:
    """Today's format of one kind of file."""

    version: int
    tables: Sequence[str]
    """The statements that create its tables."""
    migrate: Callable[[sqlite3.Connection], None] | None = None
    """Changes the tables of an older file into today's. A first version has none."""

    @contextmanager
    def created(self, path: Path) -> Iterator[sqlite3.Connection]:
        """Open a new file with empty tables. It appears at `path` only if the block finishes."""
        try:
            path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            with replacing(path) as scratch, closing(sqlite3.connect(scratch)) as db, db:
                db.executescript(";".join(self.tables))
                self._set_version(db)
                yield db
        except (OSError, sqlite3.Error) as error:
            raise InputError(f"Cannot save this work ({error}). Free some disk space.") from error

    @contextmanager
    def opened(self, path: Path) -> Iterator[sqlite3.Connection]:
        """Open the file in today's format. What is written counts only if the block finishes."""
        address = sqlite_address(path.absolute(), "rw")
        with (
            faults_in_words(path),
            closing(sqlite3.connect(address, _PATIENCE, uri=True)) as db,
            db,
        ):
            if version_of(db) > self.version:
                raise InputError("A newer semsim saved this analysis. Upgrade to open it.")
            if self.migrate and 0 < version_of(db) < self.version:
                with db:
                    db.execute("BEGIN IMMEDIATE")
                    self.migrate(db)
                    self._set_version(db)
            yield db

    def _set_version(self, db: sqlite3.Connection) -> None:
        db.execute(f"PRAGMA user_version = {self.version}")


def version_of(db: sqlite3.Connection) -> int:
    return db.execute("PRAGMA user_version").fetchone()[0]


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
            f"Cannot use the saved file ({error}). If the disk is full, free some space; "
            "what was saved before is kept."
        ) from error
    except (ValueError, TypeError, LookupError, AttributeError) as error:
        raise InputError(_DAMAGED.format(str(error)[:80], path.name)) from error
