"""The sizes and checksums of a stored resource's files, which reveal corruption."""

import json
from collections.abc import Mapping
from pathlib import Path

from semsim.runtime.files import sha256

NAME = "semsim-manifest.json"


def write(folder: Path, checksums: Mapping[str, str]) -> None:
    stats = {name: (folder / name).stat() for name in checksums}
    files = {name: [s.st_size, s.st_mtime_ns, checksums[name]] for name, s in stats.items()}
    (folder / NAME).write_text(json.dumps({"format": 1, "files": files}), "utf-8")


def stored_checksums(folder: Path) -> dict[str, str]:
    """Return the checksum that each file had when it was stored; none without a manifest."""
    try:
        files = json.loads((folder / NAME).read_text("utf-8"))["files"]
        return {name: checksum for name, (_, _, checksum) in files.items()}
    except (OSError, ValueError, KeyError, TypeError, AttributeError):
        return {}


def is_intact(folder: Path, rereads: bool = False) -> bool:
    """Whether every file is as stored. Unless it `rereads`, an unchanged time stamp will do."""
    try:
        files = json.loads((folder / NAME).read_text("utf-8"))["files"]
        for name, (size, modified, checksum) in files.items():
            stat = (folder / name).stat()
            if stat.st_size != size:
                return False
            if (rereads or stat.st_mtime_ns != modified) and sha256(folder / name) != checksum:
                return False
    except (OSError, ValueError, KeyError, TypeError):
        return False
    return True
