"""Memoisation for the life of a process or of an object."""

import functools
from collections.abc import Callable
from contextlib import nullcontext
from threading import Condition
from typing import Any, TypeVar, cast

import cachetools

Function = TypeVar("Function", bound=Callable[..., Any])
Value = TypeVar("Value")


class cached_property(functools.cached_property[Value]):  # noqa: TID251
    """A cached property without Python 3.11's lock, which all instances and threads share."""

    def __init__(self, compute: Callable[[Any], Value]) -> None:
        super().__init__(compute)
        self.lock = nullcontext()


def load_once(load: Function) -> Function:
    """Cache results as functools.cache does, but load one copy if two threads arrive together."""
    return cast(Function, cachetools.cached({}, condition=Condition())(load))


def remembered(compute: Function) -> Function:
    """Memoise a function in the `memory` of its first argument, such as a pair."""

    @functools.wraps(compute)
    def recall(owner: Any, *args: Any, **options: Any) -> Any:
        key = (compute, args, tuple(options.items()))
        if key not in owner.memory:
            owner.memory[key] = compute(owner, *args, **options)
        return owner.memory[key]

    return cast(Function, recall)
