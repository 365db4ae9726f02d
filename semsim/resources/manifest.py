"""The sizes and checksums of a stored resource's files, which reveal corruption."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from semsim.runtime.files import sha256

NAME = "semsim-manifest.json"


def write(folder: Path, checksums: Mapping[str, str]) -> None:
    """Record the size, the time stamp and the checksum of each of the folder's files."""
    files = {}
    for name, checksum in checksums.items():
        stat = (folder / name).stat()
        files[name] = [stat.st_size, stat.st_mtime_ns, checksum]
    (folder / NAME).write_text(json.dumps({"format": 1, "files": files}), "utf-8")


def _records(folder: Path) -> dict[str, Any]:
    return json.loads((folder / NAME).read_text("utf-8"))["files"]


def stored_checksums(folder: Path) -> dict[str, str]:
    """Return the checksum that each file had when it was stored; none without a manifest."""
    try:
        return {name: checksum for name, (_, _, checksum) in _records(folder).items()}
    except (OSError, ValueError, KeyError, TypeError, AttributeError):
        return {}


def is_intact(folder: Path, rereads: bool = False) -> bool:
    """Return whether every file is as it was stored.

    Unless `rereads` is set, a file with its old size and time stamp is not read.
    """
    try:
        for name, (size, modified, checksum) in _records(folder).items():
            stat = (folder / name).stat()
            if stat.st_size != size:
                return False
            if (rereads or stat.st_mtime_ns != modified) and sha256(folder / name) != checksum:
                return False
    except (OSError, ValueError, KeyError, TypeError):
        return False
    return True
