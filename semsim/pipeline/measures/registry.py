"""The one list of measures, which models, pages, docs and the command line all read."""

import difflib
import inspect
import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

from semsim.errors import ModelError
from semsim.pipeline.aligned_pair import AlignedPair
from semsim.pipeline.measures.terms import Term

Function = TypeVar("Function", bound=Callable[[AlignedPair], Term])

# The two papers, as a measure's origin cites them.
SEMANTIKLUE = "Proisl, Evert, Greiner and Kabashi (2014)"
UKP = "Bär, Biemann, Gurevych and Zesch (2012)"


@dataclass(frozen=True)
class Measure:
    """A function from a pair to a number, with all that users are told about it."""

    name: str
    title: str
    meaning: str
    formula: str
    family: "Family"
    function: Callable[[AlignedPair], Term]
    undefined: float = 0.0
    """The value where the function has none."""
    needs: tuple[str, ...] = ()
    """Resources and corpus statistics, beyond the parser."""
    stands_in_for: str = ""
    """The paper's resource, where the measure uses another."""
    direction: int = 0
    """1 if more means more similar, -1 if less, 0 if that is for a learner to find."""
    known_as: str = ""
    """What the literature calls it, where the plain title does not say."""
    is_non_commercial: bool = False
    """Whether its licence forbids commercial use. If so, it is computed only when named."""

    @property
    def origin(self) -> str:
        if self.stands_in_for:
            return f"{self.family.source}, with a substitute for {self.stands_in_for}"
        if self.family.source:
            return f"{self.family.source}, faithful"
        return "New in semsim"

    def __call__(self, pair: AlignedPair) -> float:
        return self.value_of(self.function(pair))

    def value_of(self, term: Term) -> float:
        return self.undefined if math.isnan(term.value) else float(term.value)


@dataclass(frozen=True)
class Family:
    """A group of related measures. Creating one registers it."""

    name: str
    title: str
    source: str = ""
    """The paper that it comes from; empty if it is new in semsim."""
    counts_changes: bool = False
    """Whether a measure is 0 where its kind of difference is absent."""

    def __post_init__(self) -> None:
        FAMILIES[self.name] = self

    @property
    def measures(self) -> list[str]:
        return [name for name, measure in MEASURES.items() if measure.family is self]

    def measure(
        self, title: str, formula: str, *, name: str = "", meaning: str = "", **optional: Any
    ) -> Callable[[Function], Function]:
        """Register a function. Its name and docstring are the measure's, unless given.

        `optional` sets those fields of `Measure` that have a default.
        """

        def register(function: Function) -> Function:
            key = name or function.__name__
            if key in MEASURES:
                raise ValueError(f"The measure {key} is defined twice.")
            sentence = meaning or " ".join(str(inspect.getdoc(function)).split())
            MEASURES[key] = Measure(key, title, sentence, formula, self, function, **optional)
            return function

        return register


MEASURES: dict[str, Measure] = {}
FAMILIES: dict[str, Family] = {}


def select(names: Sequence[str]) -> tuple[str, ...]:
    """Return the names of the measures that a list of measures and families stands for."""
    chosen: list[str] = []
    for name in names:
        if name in MEASURES:
            chosen.append(name)
        elif name in FAMILIES:
            chosen.extend(FAMILIES[name].measures)
        else:
            close = difflib.get_close_matches(name, [*FAMILIES, *MEASURES], n=3)
            remedy = f"Did you mean: {', '.join(close)}?" if close else ""
            raise ModelError(
                f'There is no measure or family "{name}". {remedy}\n'
                f"The families are: {', '.join(FAMILIES)}"
            )
    return tuple(dict.fromkeys(chosen))
