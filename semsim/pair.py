"""Two texts, and what measures compute from them: each thing once, on demand."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import wraps
from typing import Any, Concatenate, ParamSpec, TypeVar

from semsim.alignment import Alignment
from semsim.lexicon import Lexicon
from semsim.text import Text

P = ParamSpec("P")
T = TypeVar("T")


def once_per_pair(
    compute: Callable[Concatenate["Pair", P], T],
) -> Callable[Concatenate["Pair", P], T]:
    """Keep a function's result with the pair, for the other measures that need it."""

    @wraps(compute)
    def remembered(pair: "Pair", /, *args: P.args, **options: P.kwargs) -> T:
        key = (compute, args, tuple(options.items()))
        if key not in pair.memory:
            pair.memory[key] = compute(pair, *args, **options)
        return pair.memory[key]

    return remembered


@dataclass(frozen=True, eq=False)
class Pair:
    a: Text
    b: Text
    lexicon: Lexicon = field(default_factory=Lexicon)
    statistics: Mapping[str, Any] = field(default_factory=dict)
    """What the model learnt about its training texts, by name."""
    memory: dict[object, Any] = field(default_factory=dict, init=False, repr=False)

    @once_per_pair
    def alignment(self, word_measure: str) -> Alignment:
        weights = self.lexicon.measure(word_measure).matrix(self.a.nodes, self.b.nodes)
        rows, columns = ([word.position for word in text.nodes] for text in (self.a, self.b))
        return Alignment.optimal(rows, columns, weights)
