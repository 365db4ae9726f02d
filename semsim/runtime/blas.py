"""Keeps BLAS to one thread for a while. Its setting belongs to the whole process."""

import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import cache

from threadpoolctl import ThreadpoolController

_lock = threading.Lock()
_limit = ExitStack()
"""Holds the limit for as long as there are holders."""
_holders: set[object] = set()
_thread_pools = cache(ThreadpoolController)


@contextmanager
def one_blas_thread() -> Iterator[None]:
    """Limit BLAS to one thread. If several threads do so at once, the last to leave lifts it."""
    holder = object()
    with _lock:
        if not _holders:
            _limit.enter_context(_thread_pools().limit(limits=1, user_api="blas"))
        _holders.add(holder)
    try:
        yield
    finally:
        with _lock:
            _holders.remove(holder)
            if not _holders:
                _limit.close()
