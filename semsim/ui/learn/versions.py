"""The versions of each lesson that the browser keeps: the visitor's, and those that links brought.

Each changed control is an item of its own, named after its version and itself.
"""

import json
from collections.abc import Mapping

from semsim.errors import InputError
from semsim.ui import storage

# The texts of the changed controls, by names that start with the lesson's key, such as `guess.a`.
Edits = dict[str, str]

# The version that the visitor has made. The others have ids that sort by their age.
MINE = "mine"


def decode(written: str) -> Edits:
    """Return the edits in a JSON object."""
    try:
        edits = json.loads(written)
        # This also refuses half a character, which JSON can hold and no page can show.
        "".join([*edits.keys(), *edits.values()]).encode()
    except (ValueError, RecursionError, AttributeError, TypeError) as error:
        raise InputError("These are no lesson's sentences.") from error
    return edits


def by_lesson(edits: Edits) -> dict[str, Edits]:
    lessons: dict[str, Edits] = {}
    for name, text in edits.items():
        lessons.setdefault(name.partition(".")[0], {})[name] = text
    return lessons


def of(lesson: str) -> dict[str, Edits]:
    """Return the visitor's version of the lesson, which may be empty, and then the newest first."""
    versions: dict[str, Edits] = {MINE: {}}
    for item, text in reversed(storage.items(storage.LESSON).items()):
        version, _, name = item.partition("/")
        if name.startswith(f"{lesson}."):
            versions.setdefault(version, {})[name] = text
    return {version: dict(sorted(edits.items())) for version, edits in versions.items()}


def as_items(version: str, edits: Mapping[str, str]) -> dict[str, str]:
    return {f"{storage.LESSON}{version}/{name}": text for name, text in edits.items()}


def save(version: str, lesson: str, edits: Edits) -> None:
    """Give a version of the lesson these edits. Only the controls that differ are written."""
    before = as_items(version, of(lesson).get(version, {}))
    after = as_items(version, edits)
    names = before.keys() | after.keys()
    storage.keep({name: after.get(name) for name in names if before.get(name) != after.get(name)})
