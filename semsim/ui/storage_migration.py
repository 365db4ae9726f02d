"""Moves what a browser holds in format 1 into the items of format 2.

Format 1 had one record for all examples, and one for all lessons. Its model needs no change. A tab
of that release may write either record again at any time, with all that it remembers. So each entry
leaves a mark when it is moved, and one that has since been renamed or removed does not come back.
"""

import hashlib
import json

from semsim.errors import InputError
from semsim.ui import example_lists, storage
from semsim.ui.learn import versions

# For each entry, by its fingerprint, the items that it becomes.
_Entries = dict[str, dict[str, str]]


def migrate() -> list[str]:
    """Move the records of format 1. Return the names of those that cannot be read, which stay."""
    stored = storage.items()
    unreadable = []
    for name, read in {"examples": _examples, "lessons": _lessons}.items():
        if name not in stored:
            continue
        try:
            entries = read(stored[name])
        except InputError:
            unreadable.append(name)
            continue
        moved: dict[str, str] = {}
        for fingerprint, items in entries.items():
            mark = storage.MIGRATED + fingerprint
            if mark not in stored:
                moved |= items | {mark: ""}
        storage.keep(moved, replaces={name: stored[name]})
    return unreadable


def _fingerprint(entry: object) -> str:
    """Return a name that two tabs agree on if they move the same entry at once."""
    return hashlib.sha256(json.dumps(entry, sort_keys=True).encode()).hexdigest()[:16]


def _examples(content: str) -> _Entries:
    entries = {}
    for position, record in enumerate(example_lists.records_in(content)):
        # Not the whole record, which a later release may have written with other defaults.
        fingerprint = _fingerprint(
            [record.get(field) for field in ("title", "text_a", "text_b", "question")]
        )
        name = f"{storage.EXAMPLE}0-{position:04}-{fingerprint}"  # sorts before all new ones
        entries[fingerprint] = {name: json.dumps(record)}
    return entries


def _lessons(content: str) -> _Entries:
    """Return each lesson's edits as the visitor's own, or beside those if there are some."""
    entries = {}
    for lesson, edits in versions.by_lesson(versions.decode(content)).items():
        fingerprint = _fingerprint(edits)
        is_free = versions.of(lesson)[versions.MINE] in ({}, edits)
        version = versions.MINE if is_free else f"0-{fingerprint}"
        entries[fingerprint] = versions.as_items(version, edits)
    return entries
