"""Results on disk, each under a digest of its pair and of all that made it.

An entry holds numbers and offsets, and no word of its texts.
"""

import os
import sqlite3
import warnings
import zlib
from collections.abc import Callable, Mapping
from contextlib import closing, suppress
from errno import EDQUOT, ENOSPC
from pathlib import Path

from semsim import resources
from semsim.errors import InputError, SemsimWarning
from semsim.runtime.databases import sqlite_address
from semsim.workflows.batch import offsets
from semsim.workflows.batch.work import BatchItem, Scored

DEFAULT_MEGABYTES = 500

_LAYOUT = 2  # the version of the file's table and of what its entries hold
_EMPTYING = f"""
    PRAGMA auto_vacuum = FULL; PRAGMA secure_delete = ON; BEGIN IMMEDIATE;
    DROP TABLE IF EXISTS results;
    CREATE TABLE results (key BLOB UNIQUE, content BLOB, checksum INTEGER);
    PRAGMA user_version = {_LAYOUT}; COMMIT;
"""
"""For a new file, and for one of another layout, whose entries may hold the words of texts."""
_DAMAGED = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR)
_NO_ROOM = (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR)
_PATIENCE = 60  # seconds to wait for another process's lock

Action = Callable[[sqlite3.Connection], list[tuple]]


class Cache:
    """An SQLite file of results, which is safe between processes and against a kill."""

    def __init__(self, path: Path, most_bytes: float | None = None) -> None:
        self.path = path
        self._most_bytes = most_bytes
        self._is_usable = True

    def find(self, items: Mapping[bytes, BatchItem]) -> dict[bytes, Scored]:
        """Return the results that are kept for these items, by their keys."""
        query = f"SELECT * FROM results WHERE key IN ({','.join('?' * len(items))})"
        entries = self._use(lambda db: db.execute(query, list(items)).fetchall())
        return {
            key: offsets.from_json(content, items[key])
            for key, content, checksum in entries
            if isinstance(content, bytes) and checksum == zlib.crc32(key + content)
        }

    def keep(self, results: Mapping[bytes, Scored], items: Mapping[bytes, BatchItem]) -> None:
        """Save each result, without the words of the item that has the same key."""
        rows = []
        for key, result in results.items():
            content = offsets.to_json(result, items[key])
            rows.append((key, content, zlib.crc32(key + content)))

        def write(db: sqlite3.Connection) -> list[tuple]:
            db.executemany("REPLACE INTO results VALUES (?, ?, ?)", rows)
            while self._most_bytes and _size(db) > self._most_bytes:
                if not _drop_oldest(db):
                    break
            return []

        if rows:
            self._use(write)

    def _use(self, action: Action) -> list[tuple]:
        """Return the action's rows. It gets a second try, on a new file if the old is damaged.

        If that fails too, the run goes on without this cache.
        """
        if not self._is_usable:
            return []
        try:
            return self._transact(action)
        except (OSError, sqlite3.Error) as error:
            self._raise_if_full(error)
            if _code_of(error) in _DAMAGED:
                with suppress(OSError):
                    self.path.unlink()
        try:
            return self._transact(action)
        except (OSError, sqlite3.Error) as error:  # such as a home folder that may only be read
            self._raise_if_full(error)
            message = f"Going on without the cache in {self.path}: {error}"
            warnings.warn(message, SemsimWarning, stacklevel=2)
            self._is_usable = False
            return []

    def _transact(self, action: Action) -> list[tuple]:
        address = sqlite_address(self.path.absolute(), "rwc")
        self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with closing(sqlite3.connect(address, _PATIENCE, uri=True)) as db, db:
            if _pragma(db, "user_version") != _LAYOUT:
                db.executescript(_EMPTYING)
            return action(db)

    def _raise_if_full(self, error: Exception) -> None:
        if _code_of(error) in _NO_ROOM or getattr(error, "errno", 0) in (ENOSPC, EDQUOT):
            raise InputError(
                f"Cannot write {self.path}: the disk is full, or failing ({error}).\n"
                "Free some space and run the same command again. What was saved is kept."
            ) from error


def _code_of(error: Exception) -> int:
    """Return SQLite's primary result code, or 0 for any other error."""
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def _pragma(db: sqlite3.Connection, name: str) -> int:
    return db.execute(f"PRAGMA {name}").fetchone()[0]


def _size(db: sqlite3.Connection) -> int:
    """Return the bytes that are in use."""
    return (_pragma(db, "page_count") - _pragma(db, "freelist_count")) * _pragma(db, "page_size")


def _drop_oldest(db: sqlite3.Connection) -> int:
    """Delete the oldest tenth of the entries, and return how many those were."""
    oldest = "(SELECT min(rowid) FROM results)"
    newest = "(SELECT max(rowid) FROM results)"
    return db.execute(f"DELETE FROM results WHERE rowid <= (9 * {oldest} + {newest}) / 10").rowcount


def shared_cache() -> list[Cache]:
    """Return the user's cache in a list, which is empty if SEMSIM_CACHE_MB is 0."""
    setting = os.environ.get("SEMSIM_CACHE_MB") or str(DEFAULT_MEGABYTES)
    if not setting.replace(".", "", 1).isdecimal():
        raise InputError(f'SEMSIM_CACHE_MB is "{setting}". Set it to a number, or to 0 for none.')
    path = resources.home() / "cache" / "results.sqlite"
    most_bytes = float(setting) * 1e6
    return [Cache(path, most_bytes)] if most_bytes else []
