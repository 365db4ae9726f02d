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
_MAX_UNPACKED_BYTES = 8 << 30


def write_archive(path: Path, kind: str, version: int, content: Mapping[str, Any]) -> None:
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
    try:
        with zipfile.ZipFile(path) as archive:
            if sum(member.file_size for member in archive.infolist()) > most_bytes:
                raise ValueError(f"it unpacks to more than {most_bytes / 1e9:.1f} GB")

            def fetch_array(value: dict[str, Any]) -> object:
                if set(value) != {"$array"}:
                    return value
                with archive.open(f"{value['$array']}.npy") as file:
                    return np.lib.format.read_array(file, allow_pickle=False)

            content = json.loads(archive.read(_CONTENT), object_hook=fetch_array)
        found, version = content.pop("kind"), int(content.pop("format"))
    except (FileNotFoundError, PermissionError, IsADirectoryError) as error:
        raise cannot_read(path, error) from error
    except _DAMAGE as error:
        raise InputError(
            f"{path} is damaged, or is not a semsim {kind} ({error}). "
            "Restore it from a copy, or make it again."
        ) from error
    if found != kind:
        raise InputError(f"{path} is a semsim {found}, but a {kind} is needed here.")
    if version > newest_version:
        raise InputError(
            f"{path} has format {version}, and this semsim reads up to {newest_version}. "
            "Upgrade semsim."
        )
    return content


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
