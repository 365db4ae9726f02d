"""The URI of an SQLite file."""

from pathlib import PurePath
from typing import Literal
from urllib.parse import quote


def sqlite_address(path: PurePath, mode: Literal["rw", "rwc"]) -> str:
    """The URI of an absolute path. `as_uri` makes a UNC server a host, which SQLite refuses."""
    rooted = "/" + path.as_posix().removeprefix("/")
    return f"file://{quote(rooted, safe='/:', errors='surrogateescape')}?mode={mode}"
