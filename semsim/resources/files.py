"""semsim's folders, and safe ways to load and write files."""

import functools
import hashlib
import os
import threading
import uuid
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TypeVar

import platformdirs

from semsim.errors import InputError

PACKAGE_DATA = Path(__file__).parent.parent / "data"

T = TypeVar("T")


def home() -> Path:
    """The folder for resources, cache and saved work."""
    chosen = os.environ.get("SEMSIM_HOME")
    return Path(chosen).expanduser().absolute() if chosen else platformdirs.user_data_path("semsim")


def sha256(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def load_once(load: Callable[[], T]) -> Callable[[], T]:
    """Like functools.cache, but two threads that arrive together load one copy."""
    cached, lock = functools.cache(load), threading.Lock()

    @functools.wraps(load)
    def locked() -> T:
        with lock:
            return cached()

    return locked


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a scratch path that takes the place of `path` only if the block finishes."""
    scratch = path.parent / f".{path.name}.{uuid.uuid4().hex[:8]}.partial"
    try:
        yield scratch
        with scratch.open("rb+") as file:
            os.fsync(file.fileno())
        scratch.replace(path)
    except OSError as error:
        raise InputError(
            f"Cannot write {path}: {error.strerror or error}. "
            "Choose a file in an existing, writable folder with free space."
        ) from error
    finally:
        with suppress(OSError):
            scratch.unlink()
