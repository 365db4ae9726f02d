"""A group of rules, and how to switch it off."""

from collections.abc import Callable, Sequence
from typing import NamedTuple


class Replacement(NamedTuple):
    """What stands in for one function while its group is switched off."""

    owner: object
    """The module or class in which callers look the function up."""
    name: str
    stand_in: Callable[..., object]


class RuleGroup(NamedTuple):
    title: str
    replacements: Sequence[Replacement]


def returning(value: object) -> Callable[..., object]:
    """Return a function that gives that value, whatever it is called with."""
    return lambda *arguments, **keywords: value
