"""The URI of an SQLite file."""

from pathlib import PurePath
from typing import Literal
from urllib.parse import quote


def sqlite_address(path: PurePath, mode: Literal["rw", "rwc"]) -> str:
    """Return the URI of an absolute path.

    `Path.as_uri` would make a UNC server the URI's host, which SQLite refuses.
    """
    rooted = "/" + path.as_posix().removeprefix("/")
    return f"file://{quote(rooted, safe='/:', errors='surrogateescape')}?mode={mode}"
