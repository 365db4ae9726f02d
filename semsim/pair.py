"""Two texts, and what measures compute from them: each thing once, on demand."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import wraps
from typing import Any, Concatenate, ParamSpec, TypeVar

from semsim.alignment import Alignment
from semsim.errors import InputError
from semsim.lexicon import Lexicon
from semsim.lexicon.senses import expand
from semsim.text import RawText, Text, check, parse_many

P = ParamSpec("P")
T = TypeVar("T")

RawPair = tuple[RawText, RawText]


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


def admit(pair: RawPair, expand_words: bool = False) -> RawPair:
    """Check both texts, and put its gloss in the place of a WordNet sense."""
    a, b = check(pair[0], "A"), check(pair[1], "B")
    a, b = (expand(text, expand_words) if isinstance(text, str) else tuple(text) for text in (a, b))
    return a, b


def fault_in(pair: RawPair) -> str:
    """Why a pair cannot be compared; empty if it can."""
    try:
        admit(pair)
    except InputError as error:
        return str(error)
    return ""


def read_pairs(
    pairs: Sequence[RawPair],
    lexicon: Lexicon,
    statistics: Mapping[str, Any],
    expand_words: bool = False,
) -> list[Pair]:
    """Parse pairs in one batch, and each distinct text once."""
    admitted = [admit(pair, expand_words) for pair in pairs]
    distinct = list(dict.fromkeys(text for pair in admitted for text in pair))
    parsed = dict(zip(distinct, parse_many(distinct), strict=True))
    return [Pair(parsed[a], parsed[b], lexicon, statistics) for a, b in admitted]
