"""Results that live as long as the object that they were computed from."""

from collections.abc import Callable
from functools import wraps
from typing import Any, Concatenate, ParamSpec, Protocol, TypeVar


class HasMemory(Protocol):
    @property
    def memory(self) -> dict[object, Any]: ...


Owner = TypeVar("Owner", bound=HasMemory)
P = ParamSpec("P")
T = TypeVar("T")


def remembered(compute: Callable[Concatenate[Owner, P], T]) -> Callable[Concatenate[Owner, P], T]:
    """Keep a function's result with its first argument, such as a pair."""

    @wraps(compute)
    def recall(owner: Owner, /, *args: P.args, **options: P.kwargs) -> T:
        key = (compute, args, tuple(options.items()))
        if key not in owner.memory:
            owner.memory[key] = compute(owner, *args, **options)
        return owner.memory[key]

    return recall
