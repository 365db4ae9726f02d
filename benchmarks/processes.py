"""Times a command as a whole process, and watches the memory of all that it starts."""

import os
import sys
import tempfile
import time
from contextlib import suppress
from typing import NamedTuple

import psutil

from semsim import resources

# Where PyTorch is installed, spaCy imports it too, which would slow semsim and the floor alike.
PEERS_PYTHON = os.environ.get("PEERS_PYTHON", sys.executable)
_POLLING_SECONDS = 0.5


class MeasuredRun(NamedTuple):
    """The time and memory that a command took, and what it printed."""

    seconds: float
    megabytes: float
    """The peak of all its processes together. Memory that they share counts once."""
    output: str


def measure(
    *arguments: object, python: str = sys.executable, keep_cache: bool = False, **options: object
) -> MeasuredRun:
    """Run Python with these arguments as a new process, and return what that took."""
    if not keep_cache:
        (resources.home() / "cache" / "results.sqlite").unlink(missing_ok=True)
    command = [python, *map(str, arguments)]
    with tempfile.TemporaryFile() as output, tempfile.TemporaryFile() as errors:
        start = time.perf_counter()
        process = psutil.Popen(command, stdout=output, stderr=errors, **options)
        status, peak_bytes = _wait_and_watch(process)
        seconds = time.perf_counter() - start
        if status:
            errors.seek(0)
            raise SystemExit(f"{arguments} failed:\n{errors.read().decode()}")
        output.seek(0)
        return MeasuredRun(seconds, peak_bytes / 1e6, output.read().decode())


def _wait_and_watch(process: psutil.Popen) -> tuple[int, int]:
    """Return a process's exit status, and the most bytes that it held with its children."""
    peak_bytes = 0
    while True:
        with suppress(psutil.Error):  # a process may end at any time
            family = [process, *process.children(recursive=True)]
            peak_bytes = max(peak_bytes, sum(member.memory_full_info().pss for member in family))
        with suppress(psutil.TimeoutExpired):
            return process.wait(_POLLING_SECONDS), peak_bytes
