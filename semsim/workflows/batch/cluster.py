"""Runs chunks on a Dask cluster."""

import pickle
import warnings
from collections.abc import Callable, Sequence
from concurrent.futures import CancelledError
from typing import Any

from semsim.errors import InputError, ResourceError, SemsimError, SemsimWarning
from semsim.workflows.batch.executors import RESUME, Outcome, pack, run_chunk
from semsim.workflows.batch.work import BatchItem, Scored, Work, code_digest

_CONNECT_SECONDS = 10
_CHUNKS_PER_THREAD = 3  # so that no worker waits while its results travel


class DaskExecutor:
    """Runs chunks on a cluster. Dask runs a chunk again if its worker is lost."""

    def __init__(self, work: Work, address: str) -> None:
        try:
            from distributed import Client
        except ImportError as error:
            raise ResourceError(
                "To use a scheduler, install semsim's dask extra "
                "(in its folder: pip install '.[dask]')."
            ) from error
        try:
            self._client = Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
        except (OSError, ValueError, TypeError) as error:
            raise InputError(
                f"Cannot reach a Dask scheduler at {address} ({error}).\n"
                "Start one with `dask scheduler`, and give the address that it prints."
            ) from error
        self._work = pack(work)
        self._address = address
        if not self._client.nthreads():
            message = f"Waiting for a worker. Start one with: dask worker {address} --nthreads 1"
            warnings.warn(message, SemsimWarning, stacklevel=2)

    @property
    def workers(self) -> int:
        return sum(self._asking(self._client.nthreads).values())

    @property
    def capacity(self) -> int:
        return _CHUNKS_PER_THREAD * self.workers + 1

    def submit(self, items: Sequence[BatchItem]) -> Outcome:
        # As one opaque value, or Dask would search the tuples for tasks of its own.
        arguments = pickle.dumps((code_digest(), self._work, items))
        future = self._asking(lambda: self._client.submit(_run_packed, arguments, pure=False))
        return lambda: self._asking(future.result)

    def _asking(self, question: Callable[[], Any]) -> Any:
        """Return the cluster's answer, and turn its failure into a `ResourceError`."""
        try:
            return question()
        except SemsimError:
            raise
        except (Exception, CancelledError) as error:  # Dask has no base class for its errors
            raise ResourceError(
                f"The cluster at {self._address} failed ({type(error).__name__}: {error}).\n"
                f"Check that it is up, and has this semsim on every machine. {RESUME}"
            ) from error

    def close(self) -> None:
        self._client.close()


def _run_packed(arguments: bytes) -> list[Scored]:
    return run_chunk(*pickle.loads(arguments))
