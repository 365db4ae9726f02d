"""Work that is done once: for a process, or for as long as an object lives."""

from collections.abc import Callable
from functools import wraps
from threading import Condition
from typing import Any, TypeVar, cast

import cachetools

Function = TypeVar("Function", bound=Callable[..., Any])


def load_once(load: Function) -> Function:
    """Like functools.cache, but two threads that arrive together load one copy."""
    return cast(Function, cachetools.cached({}, condition=Condition())(load))


def remembered(compute: Function) -> Function:
    """Keep a function's result in the `memory` of its first argument, such as a pair."""

    @wraps(compute)
    def recall(owner: Any, *args: Any, **options: Any) -> Any:
        key = (compute, args, tuple(options.items()))
        if key not in owner.memory:
            owner.memory[key] = compute(owner, *args, **options)
        return owner.memory[key]

    return cast(Function, recall)
