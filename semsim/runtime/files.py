"""Safe ways to read and write files."""

import bz2
import gzip
import hashlib
import os
import uuid
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO, cast

from semsim.errors import InputError


def sha256(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def open_unpacked(path: Path) -> BinaryIO:
    """Open a file for reading, unpacking .gz and .bz2 on the way."""
    try:
        if path.suffix == ".gz":
            return cast(BinaryIO, gzip.open(path))
        return cast(BinaryIO, bz2.open(path) if path.suffix == ".bz2" else path.open("rb"))
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}. Check the path.") from error


def check_writable(path: Path, inputs: Iterable[Path | None] = ()) -> None:
    """Fail before long work, not after it."""
    if path.is_dir() or not path.parent.is_dir() or not os.access(path.parent, os.W_OK):
        raise InputError(f"Cannot write {path}. Choose a file in an existing, writable folder.")
    if path.exists() and any(other and other.exists() and path.samefile(other) for other in inputs):
        raise InputError(f"{path} is also the input, and would be lost. Choose another name.")


def cannot_write(path: Path, error: OSError) -> InputError:
    return InputError(
        f"Cannot write {path}: {error.strerror or error}. "
        "Choose a file in an existing, writable folder with free space."
    )


@contextmanager
def replacing(path: Path, scratch: Path | None = None) -> Iterator[Path]:
    """Yield a scratch path that takes the place of `path` only if the block finishes."""
    scratch = scratch or path.parent / f".{path.name}.{uuid.uuid4().hex[:8]}.partial"
    try:
        yield scratch
        with scratch.open("rb+") as file:
            os.fsync(file.fileno())
        scratch.replace(path)
    except OSError as error:
        raise cannot_write(path, error) from error
    finally:
        with suppress(OSError):
            scratch.unlink()
