"""The folder beside an output file that holds a job's progress until the file is whole."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from filelock import FileLock, Timeout

from semsim.errors import InputError
from semsim.runtime.files import cannot_write, linked_file, replacing
from semsim.workflows.batch.cache import Cache


@contextmanager
def resumable(output: Path) -> Iterator[tuple[BinaryIO, Cache]]:
    """Yield the file to write and a cache for the job, as the shared one may be small or off."""
    folder = linked_file(output).with_name(f".{linked_file(output).name}.unfinished")
    progress = Cache(folder / "results.sqlite")
    try:
        folder.mkdir(exist_ok=True)
        lock = FileLock(folder / "lock")
        lock.acquire(timeout=0)
    except Timeout:
        raise InputError(
            f"Another semsim is writing {output}. Wait for it, or choose another name."
        ) from None
    except OSError as error:
        raise cannot_write(output, error) from error
    try:
        with replacing(output, folder / "output") as scratch, scratch.open("wb") as file:
            yield file, progress
        with suppress(OSError):
            progress.path.unlink()
    finally:
        lock.release()
        if not progress.path.exists():
            shutil.rmtree(folder, ignore_errors=True)
