"""semsim's file format for models and built resources: JSON and plain arrays in one zip file.

`content.json` holds the kind of file, its format version and the content, where an array stands as
{"$array": NAME} and lies beside it as NAME.npy. Reading runs no code from the file.
"""

import json
import zipfile
import zlib
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np

from semsim.errors import InputError
from semsim.runtime.files import cannot_read, replacing

_CONTENT = "content.json"

_MAX_UNPACKED_BYTES = 8 * 1024**3
"""A small zip file can unpack to far more than fits in memory."""

_DAMAGE = (
    zipfile.BadZipFile,
    zlib.error,
    AttributeError,
    EOFError,
    KeyError,
    MemoryError,
    OSError,
    RuntimeError,
    TypeError,
    ValueError,
)
"""What reading a damaged or foreign file may raise."""


def write_archive(path: Path, kind: str, version: int, content: Mapping[str, Any]) -> None:
    """Write the content, which may hold NumPy arrays at any depth, in one atomic step."""
    arrays: dict[str, np.ndarray] = {}

    def set_aside(value: object) -> object:
        if isinstance(value, np.generic):
            return value.item()
        if not isinstance(value, np.ndarray):
            raise TypeError(f"Cannot store a {type(value).__name__}")
        name = str(len(arrays))
        arrays[name] = value
        return {"$array": name}

    header = json.dumps({"kind": kind, "format": version, **content}, default=set_aside, indent=1)
    with replacing(path) as scratch, zipfile.ZipFile(scratch, "w", zipfile.ZIP_DEFLATED) as archive:
        with archive.open(_CONTENT, "w") as file:
            file.write(header.encode())
        for name, array in arrays.items():
            with archive.open(f"{name}.npy", "w", force_zip64=True) as file:
                np.lib.format.write_array(file, array, allow_pickle=False)


def read_archive(
    path: Path, kind: str, newest_version: int, most_bytes: int = _MAX_UNPACKED_BYTES
) -> dict[str, Any]:
    """Return the content of a file, which must be of this kind and of no newer format."""
    try:
        content = _read_content(path, most_bytes)
        stored_kind = content.pop("kind")
        version = int(content.pop("format"))
    except (FileNotFoundError, PermissionError, IsADirectoryError) as error:
        raise cannot_read(path, error) from error
    except _DAMAGE as error:
        raise InputError(
            f"{path} is damaged, or is not a semsim {kind} ({error}). "
            "Restore it from a copy, or make it again."
        ) from error
    if stored_kind != kind:
        raise InputError(f"{path} is a semsim {stored_kind}, but a {kind} is needed here.")
    if version > newest_version:
        raise InputError(
            f"{path} has format {version}, and this semsim reads up to {newest_version}. "
            "Upgrade semsim."
        )
    return content


def _read_content(path: Path, most_bytes: int) -> dict[str, Any]:
    """Return the file's JSON, with each array in its place."""
    with zipfile.ZipFile(path) as archive:
        if sum(member.file_size for member in archive.infolist()) > most_bytes:
            raise ValueError(f"it unpacks to more than {most_bytes / 1e9:.1f} GB")

        def fetch_array(value: dict[str, Any]) -> object:
            if set(value) != {"$array"}:
                return value
            with archive.open(f"{value['$array']}.npy") as file:
                return np.lib.format.read_array(file, allow_pickle=False)

        return json.loads(archive.read(_CONTENT), object_hook=fetch_array)
