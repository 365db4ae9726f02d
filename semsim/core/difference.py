"""What changed from A to B: as the rules find it, and as it is told."""

from dataclasses import dataclass
from typing import NamedTuple

from semsim.core.passage import Passage

ALTERATIONS = ("negation", "number", "entity", "roles", "antonym")
KINDS = (*ALTERATIONS, "replacement", "omission", "addition")
_MIRRORED = {"omission": "addition", "addition": "omission", "a": "b", "b": "a"}


class Change(NamedTuple):
    """A difference before it is put into words."""

    kind: str
    a: tuple[int, ...]
    b: tuple[int, ...]
    side: str = ""
    """For a negation, the text that has it."""
    focus: tuple[tuple[int, ...], ...] = ()
    """The runs of words to name: in `side` for a negation, in A and in B for swapped roles."""

    def mirrored(self) -> "Change":
        return self._replace(
            kind=_MIRRORED.get(self.kind, self.kind),
            a=self.b,
            b=self.a,
            side=_MIRRORED.get(self.side, ""),
            focus=self.focus if self.side else self.focus[::-1],
        )

    def placed(self, passage: Passage) -> "Change":
        """From positions in a passage to positions in the whole texts."""
        sides = [getattr(passage, self.side)] * 2 if self.side else [passage.a, passage.b]
        focus = [tuple(side[k] for k in run) for side, run in zip(sides, self.focus, strict=False)]
        a, b = tuple(passage.a[k] for k in self.a), tuple(passage.b[k] for k in self.b)
        return self._replace(a=a, b=b, focus=tuple(focus))


@dataclass(frozen=True)
class Difference:
    kind: str
    a: list[int]
    b: list[int]
    text: str
