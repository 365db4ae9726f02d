"""Safe ways to read and write files."""

import bz2
import errno
import gzip
import hashlib
import os
import shutil
import stat
import uuid
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO, cast

from semsim.errors import InputError

# A gzip file starts with two fixed bytes. A bzip2 file has a block size between its two marks.
_GZIP_MARK = b"\x1f\x8b"
_BZIP2_MARK = b"BZh"
_BZIP2_BLOCK_MARK = b"1AY&SY"


def sha256(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def open_unpacked(path: Path) -> BinaryIO:
    """Open a file for reading, and decompress gzip and bzip2 transparently."""
    try:
        with path.open("rb") as file:
            start = file.read(10)
        if start.startswith(_GZIP_MARK):
            return cast(BinaryIO, gzip.open(path))
        if start.startswith(_BZIP2_MARK) and start.endswith(_BZIP2_BLOCK_MARK):
            return cast(BinaryIO, bz2.open(path))
        return path.open("rb")
    except OSError as error:
        raise cannot_read(path, error) from error


def cannot_read(path: Path, error: OSError) -> InputError:
    return InputError(f"Cannot read {path}: {error.strerror}. Check the path.")


def linked_file(path: Path) -> Path:
    """Return the file that writing to `path` changes, which for a symbolic link is its target."""
    return Path(os.path.realpath(path))


def check_writable(path: Path, inputs: Iterable[Path | None] = ()) -> None:
    """Raise an error if the file cannot be written or is an input. Call it before long work."""
    target = linked_file(path)
    if target.is_dir() or not target.parent.is_dir() or not os.access(target.parent, os.W_OK):
        raise InputError(f"Cannot write {path}. Choose a file in an existing, writable folder.")
    if target.exists() and not os.access(target, os.W_OK):
        raise InputError(f"{path} is read-only. Choose another name.")
    if path.exists() and any(other and other.exists() and path.samefile(other) for other in inputs):
        raise InputError(f"{path} is also the input, and would be lost. Choose another name.")


def cannot_write(path: Path, error: OSError) -> InputError:
    return InputError(
        f"Cannot write {path}: {error.strerror or error}. "
        "Choose a file in an existing, writable folder with free space."
    )


@contextmanager
def replacing(path: Path, scratch: Path | None = None) -> Iterator[Path]:
    """Yield a scratch path that takes the place of `path` only if the block finishes.

    A link stays a link, and an existing file keeps its permissions and, if allowed, its owner.
    """
    target = linked_file(path)
    if scratch is None:
        # The name is cut, since file systems allow only 255 bytes.
        scratch = target.with_name(f".{target.name[:100]}.{uuid.uuid4().hex[:8]}.partial")
    try:
        if path.exists() and not path.is_file():  # or a device would be replaced by a file
            raise OSError(errno.EINVAL, "it is not a regular file")
        if target.exists():  # a private file's new content is private from its first byte
            scratch.touch()
            scratch.chmod(target.stat().st_mode | stat.S_IWUSR)
        yield scratch
        with scratch.open("rb+") as file:
            os.fsync(file.fileno())
        if target.exists():
            with suppress(OSError, AttributeError):  # Windows has no chown
                os.chown(scratch, target.stat().st_uid, target.stat().st_gid)
            shutil.copymode(target, scratch)
        scratch.replace(target)
    except OSError as error:
        raise cannot_write(path, error) from error
    finally:
        with suppress(OSError):
            scratch.unlink()
